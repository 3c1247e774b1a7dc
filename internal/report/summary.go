package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
	"longhaul/internal/row"
)

func (w *writer) overview() []document.Block {
	table := w.table("overview")
	for _, c := range w.chapters {
		rtt, loss := math.NaN(), math.NaN()
		if len(c.RTT) > 0 {
			rtt, loss = c.RTT[0].Median, c.LossPct[digest.AllDays]
		}
		for _, d := range c.Directions() {
			profile, median, low, capacity := "–", math.NaN(), math.NaN(), math.NaN()
			if lead := c.Lead(d.Direction); lead != nil {
				profile, median, low = w.kind(lead.Kind), lead.Median(), lead.Spreads[0].P5
			}
			if d.Capacity() > 0 {
				capacity = float64(d.Capacity())
			}
			cells := table.Add(d.String(), profile, chart.BitRate.Format(capacity), chart.BitRate.Format(median), chart.BitRate.Format(low),
				chart.Milliseconds.Format(rtt), chart.Percent.Format(loss))
			cells[0].Link = "#" + c.Name()
		}
	}
	return []document.Block{w.part("overview"), w.tabled("overview", table)}
}

func (w *writer) objectives() []document.Block {
	table := w.table("objectives")
	for _, c := range w.chapters {
		for _, o := range c.Objectives {
			subject, change := c.Name(), "–"
			if o.Aim == digest.Throughput {
				subject = o.String() + ", " + w.kind(o.Kind)
			}
			if o.Before.Of > 0 {
				change = strings.NewReplacer("+0.0", "0.0", "-0.0", "0.0", "-", "−").Replace(fmt.Sprintf("%+.1f", o.Now.Pct()-o.Before.Pct()))
			}
			met := w.tell("met", row.Figures{"aim": string(o.Aim), "target": o.Target, "share": share(o.Now.Pct())})
			cells := table.Add(subject, met, fmt.Sprint(o.Now.Of), share(o.Before.Pct()), change)
			if o.Now.Pct() < digest.MissedBelowPct {
				cells[1].Tone = figure.Colour(panel.Bad)
			}
		}
	}
	intro := document.Paragraph(w.tell("objectives_intro", row.Figures{"before": w.period(w.earlier)}))
	return []document.Block{w.part("objectives"), intro, w.tabled("objectives", table)}
}

// maxEvents bounds a list of events. Past it, the longest are listed.
const maxEvents = 300

func (w *writer) events() []document.Block {
	kinds := []row.EventKind{row.Incident, row.Maintenance, row.Pause, row.Note}
	events := slices.DeleteFunc(w.reader.eventsIn(w.Period, w.Paths...), func(e row.Event) bool { return !slices.Contains(kinds, e.Kind) })
	return append([]document.Block{w.part("events")}, w.eventTable("events", events)...)
}

func (w *writer) eventTable(name string, events []row.Event) []document.Block {
	listed := longest(events, maxEvents, func(e row.Event) digest.Span { return digest.Lasting(e, w.Period.To) })
	table, scene := w.table("events"), w.scene(w.Period)
	for _, event := range listed {
		length := "–"
		switch span := digest.Lasting(event, w.Period.To); {
		case span.To.After(w.Period.To) || event.Open != nil && *event.Open && span.To.Equal(w.Period.To):
			length = w.say("not_over")
		case span.Length() > 0:
			length = lasted(span.Length())
		}
		table.Add(w.clock(event.Time), length, scene.EventName(event.Kind), w.subject(event), w.voice.Repeat(event.Sentence))
	}
	return append([]document.Block{w.tabled(name, table)}, w.unlisted(len(listed), len(events))...)
}

// longest keeps at most so many items, in time order.
func longest[T any](items []T, most int, span func(T) digest.Span) []T {
	kept := slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return int(span(b).Length() - span(a).Length()) })
	return slices.SortedStableFunc(slices.Values(kept[:min(len(kept), most)]), func(a, b T) int { return span(a).From.Compare(span(b).From) })
}

func (w *writer) unlisted(listed, all int) []document.Block {
	if listed == all {
		return nil
	}
	return []document.Block{document.Aside(w.tell("unlisted", row.Figures{"listed": listed, "all": all}))}
}

func (w *writer) method() []document.Block {
	blocks := []document.Block{w.part("method")}
	figures := row.Figures{
		"tick": lasted(w.Site.Schedule.Tick.Std()), "pings": w.Site.Schedule.Pings, "zone": w.voice.Zone.String(),
		"risk": 100 * digest.FalseClaims, "days": digest.LeastDays, "missed": digest.MissedBelowPct,
		"sag": digest.LeastSagPct, "lag": digest.LeastLagPct, "loss": digest.LeastLossPct, "effect": digest.LeastEffectPct,
	}
	for _, name := range []string{"method_probes", "method_tables", "method_findings"} {
		blocks = append(blocks, document.Paragraph(w.tell(name, figures)))
	}
	statement := w.tell("made", row.Figures{"at": w.Now.Unix(), "period": w.period(w.Period)})
	return append(blocks, w.profiles(), w.part("approval"), document.Signatures{Statement: statement, Labels: strings.Split(w.say("signatures"), "|")})
}

func (w *writer) profiles() document.Block {
	table, listed := w.table("profiles"), map[[2]string]bool{}
	or := func(value fmt.Stringer, given bool) string {
		if !given {
			return w.say("left_to_host")
		}
		return value.String()
	}
	for _, path := range w.Paths {
		for _, name := range path.Profiles {
			p, every := w.Site.Profiles[name], lasted(path.Schedule.Throughput.Std())
			if key := [2]string{name, every}; path.Tested() && !listed[key] {
				listed[key] = true
				cells := table.Add(name, strings.ToUpper(p.Protocol), fmt.Sprint(p.Streams), or(p.Window, p.Window > 0), p.Congestion, "–", lasted(p.Duration.Std()), every)
				if p.Congestion == "" {
					cells[4].Text = w.say("left_to_host")
				}
				if p.Rate > 0 {
					cells[5].Text = p.Rate.String()
				}
			}
		}
	}
	return w.tabled("profiles", table)
}
