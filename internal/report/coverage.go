package report

import (
	"math"
	"slices"
	"strings"
	"time"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
	"longhaul/internal/row"
)

// maxGaps bounds the list of one path's gaps. All of them are in its totals and its timeline.
const maxGaps = 60

func causeColour(cause digest.Cause) canvas.Color {
	return map[digest.Cause]canvas.Color{
		digest.NotMonitored: chart.Rule, digest.NodeSilent: chart.Muted, digest.ProbeSilent: chart.Grey,
		digest.PathDown: figure.Colour(panel.Bad), digest.Maintenance: figure.Colour(panel.Warning), digest.Paused: figure.Colour(panel.Workday),
		digest.PeerBusy: figure.Colour(panel.Back), digest.HostBusy: figure.Colour(panel.Out),
		digest.PeerSilent: figure.Colour(panel.Holiday), digest.Failed: chart.Ink,
	}[cause]
}

func (w *writer) causeName(cause digest.Cause) string { return w.say("cause_" + string(cause)) }

// lane shows when some probes measured, and why they did not. The last probe's gaps lie on top.
func (c *chapter) lane(name string, probes ...digest.Probe) chart.Lane {
	lane := chart.Lane{Name: name}
	if c.Covered[digest.Pings] > 0 {
		lane.Spans = []chart.Span{{From: chart.Seconds(c.From), To: chart.Seconds(c.To), Name: c.say("measured"), Color: canvas.Mix(chart.Paper, figure.Colour(panel.Good), 0.4)}}
	}
	for _, probe := range probes {
		for _, gap := range c.Gaps {
			if gap.Probe == probe || gap.Cause == digest.NotMonitored {
				name := c.causeName(gap.Cause)
				lane.Spans = append(lane.Spans, chart.Span{
					From: chart.Seconds(gap.From), To: chart.Seconds(gap.To), Name: name, Color: causeColour(gap.Cause),
					Tip: c.clock(gap.From) + ", " + lasted(gap.Length()) + ": " + name,
				})
			}
		}
	}
	return lane
}

// causes totals a probe's gaps by cause.
func (c *chapter) causes(probe digest.Probe) string {
	var order []digest.Cause
	totals := map[digest.Cause]time.Duration{}
	for _, gap := range c.Gaps {
		if gap.Probe == probe || gap.Cause == digest.NotMonitored && c.Tested() {
			if !slices.Contains(order, gap.Cause) {
				order = append(order, gap.Cause)
			}
			totals[gap.Cause] += gap.Length()
		}
	}
	words := make([]string, len(order))
	for i, cause := range order {
		words[i] = c.causeName(cause) + " " + lasted(totals[cause])
	}
	return strings.Join(words, ", ")
}

func (w *writer) coverage() []document.Block {
	const lanesInFigure = 50
	blocks, table, scene := []document.Block{w.part("coverage")}, w.table("coverage"), w.scene(w.Period)
	for some := range slices.Chunk(w.chapters, lanesInFigure) {
		timeline := chart.Timeline{X: scene.Clock()}
		for _, c := range some {
			timeline.Lanes = append(timeline.Lanes, c.lane(c.Name(), digest.Tests, digest.Pings))
			tests, scheduled := c.Covered[digest.Tests]
			if !scheduled {
				tests = math.NaN()
			}
			table.Add(c.Name(), share(100*c.Covered[digest.Pings]), c.causes(digest.Pings), share(100*tests), c.causes(digest.Tests))
		}
		blocks = append(blocks, scene.Figure("", "", timeline))
	}
	return append(blocks, w.tabled("coverage", table))
}

func (c *chapter) gaps() []document.Block {
	listed := longest(c.Gaps, maxGaps, func(gap digest.Gap) digest.Span { return gap.Span })
	table := c.table("gaps")
	for _, gap := range listed {
		probe := c.say("probe_" + string(gap.Probe))
		if gap.Cause == digest.NotMonitored {
			probe = c.say("probe_all")
		}
		why := c.tell("why_"+string(gap.Cause), row.Figures{"near": c.Near.Name, "far": c.Far.Name, "status": string(gap.Status)})
		table.Add(c.clock(gap.From), c.clock(gap.To), lasted(gap.Length()), probe, c.causeName(gap.Cause)+": "+why)
	}
	return append([]document.Block{c.section("gaps"), c.tabled("gaps", table)}, c.unlisted(len(listed), len(c.Gaps))...)
}
