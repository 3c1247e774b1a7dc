package report

import (
	"fmt"
	"maps"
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

// byTopic cuts ranked findings into one list a topic.
func byTopic(findings []digest.Finding) (topics [][]digest.Finding) {
	for i, finding := range findings {
		if i == 0 || finding.Topic != findings[i-1].Topic {
			topics = append(topics, nil)
		}
		topics[len(topics)-1] = append(topics[len(topics)-1], finding)
	}
	return topics
}

// front tells the weightiest finding of each topic.
func (w *writer) front() []document.Block {
	tiles, measured := w.tiles()
	blocks := []document.Block{document.Figure{Chart: tiles}, w.part("findings")}
	switch {
	case !measured:
		return append(blocks, document.Paragraph(w.say("nothing_measured")))
	case len(w.findings) == 0:
		return append(blocks, document.Paragraph(w.tell("no_findings", row.Figures{"days": digest.LeastDays})))
	}
	for _, findings := range byTopic(w.findings) {
		first := findings[0]
		c := w.chapterOf(first)
		text := c.finding(first, "")
		if others := len(findings) - 1; others > 0 {
			text += " " + w.tell("others", row.Figures{"count": others})
		}
		blocks = append(blocks, document.Finding{
			Headline: c.finding(first, "_headline"), Text: text, Tone: toneOf(first), Figure: c.shown.Figure("", "", c.illustration(first)),
		})
	}
	return blocks
}

func toneOf(finding digest.Finding) canvas.Color {
	switch finding.Topic {
	case digest.Outage, digest.Incidents, digest.Missed:
		return figure.Colour(panel.Bad)
	case digest.TuningEffect, digest.Reroute:
		return chart.Blue
	}
	return figure.Colour(panel.Warning)
}

func (w *writer) chapterOf(finding digest.Finding) *chapter {
	return w.chapters[slices.Index(w.Paths, finding.Path.Path)]
}

// finding words one part of a finding, after adding the figures that are words themselves.
func (c *chapter) finding(finding digest.Finding, part string) string {
	figures := maps.Clone(finding.Figures)
	for name, figure := range figures {
		if length, is := figure.(time.Duration); is {
			figures[name] = lasted(length)
		}
	}
	if finding.Event != nil {
		figures["event"] = strings.TrimSuffix(c.voice.Repeat(finding.Event.Sentence), ".") + "."
	}
	if o := finding.Objective; o != nil {
		figures["met"], figures["before"] = share(o.Now.Pct()), strings.TrimPrefix(share(o.Before.Pct()), "–")
	}
	if finding.Topic == digest.HostLimit {
		figures["limit_name"], figures["verdict"] = c.say(fmt.Sprint("limit_", figures["limit"])), c.verdict(finding.Series)
	}
	return c.voice.Say("finding."+string(finding.Topic)+part, figures)
}

func (w *writer) tiles() (tiles chart.Tiles, measured bool) {
	var tests int
	var answering digest.Share
	covered := 0.0
	for _, c := range w.chapters {
		for _, series := range c.Series {
			tests += len(series.Rates)
		}
		covered += c.Covered[digest.Pings]
		own := c.answering()
		answering.Met, answering.Of = answering.Met+own.Met, answering.Of+own.Of
		measured = measured || c.measured()
	}
	incidents := slices.DeleteFunc(w.reader.eventsIn(w.Period, w.Paths...), func(e row.Event) bool { return e.Kind != row.Incident })
	return chart.Tiles{
		{Value: fmt.Sprint(len(w.Paths)), Name: w.tell("tile_paths", row.Figures{"count": len(w.Paths)})},
		{Value: fmt.Sprint(tests), Name: w.say("tile_tests")},
		{Value: share(answering.Pct()), Name: w.say("tile_answering")},
		{Value: share(100 * covered / float64(len(w.Paths))), Name: w.say("tile_coverage")},
		{Value: fmt.Sprint(len(incidents)), Name: w.tell("tile_incidents", row.Figures{"count": len(incidents)})},
	}, measured
}

// proposals has one for each topic that calls for action. It is worded for the weightiest finding, and names the other paths.
func (w *writer) proposals() []document.Block {
	const named = 6
	var list document.List
	for _, findings := range byTopic(w.findings) {
		text := w.chapterOf(findings[0]).finding(findings[0], "_proposal")
		var others []string
		for _, finding := range findings[1:] {
			if name := finding.Path.Name(); finding.Path != findings[0].Path && !slices.Contains(others, name) {
				others = append(others, name)
			}
		}
		if len(others) > 0 {
			text += " " + w.tell("likewise", row.Figures{"paths": others[:min(len(others), named)], "more": max(len(others)-named, 0)})
		}
		list = append(list, text)
	}
	for _, c := range w.chapters {
		list = append(list, c.proposals...)
	}
	if len(list) == 0 {
		return []document.Block{w.part("proposals"), document.Paragraph(w.say("proposals_none"))}
	}
	return []document.Block{w.part("proposals"), list}
}
