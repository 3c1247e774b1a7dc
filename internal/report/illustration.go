package report

import (
	"math"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/figure"
	"longhaul/internal/row"
)

// thumbnail is the height of a plot beside a finding.
const thumbnail = 40

// illustration is the small figure that shows a finding.
func (c *chapter) illustration(finding digest.Finding) chart.Chart {
	var plot chart.Plot
	switch finding.Topic {
	case digest.Sag:
		plot = c.hoursPlot(finding.Series)
		plot.Height = thumbnail
		return plot
	case digest.Lag:
		return c.byDirection(chart.BitRate, func(d row.Direction) float64 {
			if d == finding.Series.Direction {
				return finding.Series.Median()
			}
			return c.Opposite(finding.Series).Median()
		})
	case digest.OneWayLoss:
		return c.byDirection(chart.Percent, func(d row.Direction) float64 { return c.OneWay[d].Pooled().LossPct })
	case digest.RouteFinding:
		return c.byDirection(chart.Unit(c.say("hops")), func(d row.Direction) float64 {
			if route, traced := c.routes[d]; traced {
				return float64(len(route.HopList))
			}
			return math.NaN()
		})
	case digest.Missed:
		if goal := finding.Objective.Goal; goal.Aim != digest.Loss {
			if plot = c.smokePlot(); goal.Aim == digest.Throughput {
				plot = c.ratePlot(c.Lead(goal.Direction))
			}
			plot = small(plot)
			plot.Levels = []chart.Level{{Name: c.say("objective"), Value: goal.Target, Color: chart.Ink}}
			return plot
		}
		return chart.Ranking{Unit: chart.Percent, Full: 100, Bars: []chart.Bar{
			{Name: c.say("this_period"), Value: finding.Objective.Now.Pct(), Color: figure.Colour(panel.Bad)},
			{Name: c.say("period_before"), Value: finding.Objective.Before.Pct(), Color: figure.Colour(panel.Plain)},
		}}
	case digest.Outage, digest.Silence:
		lane, named := c.lane("", digest.Pings), c.causeName(digest.PathDown)
		if finding.Topic == digest.Silence {
			named = c.causeName(digest.NodeSilent)
		}
		// Gaps of other causes are left blank, which keeps the key to one line.
		for i, span := range lane.Spans {
			if span.Name != named && span.Name != c.say("measured") {
				lane.Spans[i].Name, lane.Spans[i].Color = "", chart.Paper
			}
		}
		return chart.Timeline{X: c.whole().Clock(), Lanes: []chart.Lane{lane}}
	case digest.HostLimit, digest.TuningEffect:
		plot = c.ratePlot(finding.Series)
	default:
		plot = c.smokePlot()
		if lead := c.Lead(finding.Event.Direction); lead != nil && finding.Topic == digest.Incidents && finding.Event.Trouble != row.Delayed {
			plot = c.ratePlot(lead)
		}
	}
	if plot = small(plot); finding.Event != nil {
		plot.Moments = []chart.Span{{From: chart.Seconds(finding.Event.Time), Color: chart.Ink}}
	}
	return plot
}

// small strips a plot of all that needs a key.
func small(plot chart.Plot) chart.Plot {
	plot.Height, plot.Levels, plot.Moments, plot.Shades = thumbnail, nil, nil, nil
	for i := range plot.Series {
		plot.Series[i].Name = ""
	}
	return plot
}

func (c *chapter) byDirection(u chart.Unit, value func(row.Direction) float64) chart.Ranking {
	ranking := chart.Ranking{Unit: u}
	for _, d := range c.Directions() {
		ranking.Bars = append(ranking.Bars, chart.Bar{Name: d.String(), Value: value(d.Direction), Color: c.colour(d.Direction)})
	}
	return ranking
}
