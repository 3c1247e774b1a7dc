package report

import (
	"fmt"
	"maps"
	"slices"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
	"longhaul/internal/row"
)

func (c *chapter) throughput() []document.Block {
	blocks := []document.Block{c.section("throughput")}
	if len(c.Series) == 0 {
		return append(blocks, document.Paragraph(c.say("rates_none")))
	}
	for _, series := range c.Series {
		both := []*digest.Series{series}
		if opposite := c.Opposite(series); opposite != nil {
			if series.Src != c.Near.Name {
				continue
			}
			both = append(both, opposite)
		}
		title := c.tell("rate_plot", row.Figures{"profile": c.kind(series.Kind)})
		blocks = append(blocks, c.shown.Figure(title, "", c.ratePlot(both...)))
	}
	return slices.Concat(blocks, c.hours(), []document.Block{c.rateTable(), c.verdictTable()})
}

func (c *chapter) ratePlot(all ...*digest.Series) chart.Plot {
	plot := c.shown.OverTime()
	plot.Y, plot.Height = chart.Axis{Unit: chart.BitRate}, 100
	for _, series := range all {
		dots := chart.Series{Name: series.String(), Color: c.colour(series.Direction), Style: chart.Dots}
		for _, rate := range series.Rates {
			dots.Points = append(dots.Points, chart.Point{X: chart.Seconds(rate.At), Y: rate.Value})
		}
		plot.Series = append(plot.Series, dots)
	}
	if objective := c.Path.Path.Objectives.Throughput; objective > 0 {
		plot.Levels = []chart.Level{{Name: c.say("objective"), Value: float64(objective), Color: chart.Ink}}
	}
	return plot
}

func (c *chapter) hoursPlot(series *digest.Series) chart.Plot {
	plot := chart.Plot{X: chart.Axis{Hours: true}, Y: chart.Axis{Unit: chart.BitRate}, Height: 80}
	for _, day := range digest.DayTypes {
		if !slices.ContainsFunc(series.Spreads, func(s digest.Spread) bool { return s.Day == day }) {
			continue
		}
		line := chart.Series{Name: c.dayName(day), Color: figure.Colour(panel.DayColour(day))}
		for hour, median := range series.Hourly(c.voice.Zone, day) {
			line.Points = append(line.Points, chart.Point{X: float64(hour) + 0.5, Y: median})
		}
		plot.Series = append(plot.Series, line)
	}
	return plot
}

// hours shows the day's shape in each direction that has about a day of tests, on one scale.
func (c *chapter) hours() []document.Block {
	var plots []chart.Plot
	var figures []document.Figure
	most := 0.0
	for _, d := range c.Directions() {
		if lead := c.Lead(d.Direction); lead != nil && lead.Spreads[0].Hours >= 20 {
			plots, most = append(plots, c.hoursPlot(lead)), max(most, lead.Spreads[0].P95)
			figures = append(figures, c.shown.Figure(c.tell("hours_plot", row.Figures{"direction": d.String(), "profile": c.kind(lead.Kind)}), "", nil))
		}
	}
	for i, plot := range plots {
		plot.Y.Reach = most
		figures[i].Chart = plot
	}
	switch len(figures) {
	case 1:
		return []document.Block{figures[0]}
	case 2:
		return []document.Block{document.Pair(figures)}
	}
	return nil
}

// spreadCells are the columns that the tables of rates and of round trips share.
func spreadCells(s digest.Spread, divisor, most float64) []string {
	return append([]string{fmt.Sprint(s.Hours), fmt.Sprint(s.Count)}, figures(divisor, most, s.Min, s.P5, s.P25, s.Median, s.P75, s.P95, s.Max)...)
}

func (c *chapter) rateTable() document.Block {
	const mostSettings = 4
	table, most := c.table("rates"), 0.0
	for _, series := range c.Series {
		most = max(most, series.Spreads[0].Max)
	}
	divisor, unit := chart.BitRate.Scaled(most / 10)
	for _, series := range c.Series {
		subject := series.String() + ", " + c.kind(series.Kind)
		add := func(days string, spread digest.Spread) {
			table.Add(append([]string{subject, days}, spreadCells(spread, divisor, most)...)...)
			subject = ""
		}
		for _, spread := range series.Spreads {
			add(c.dayName(spread.Day), spread)
		}
		if count := len(series.Settings); series.Trigger == row.Schedule && count > 1 && count <= mostSettings {
			for _, setting := range series.Settings {
				add(c.tell("settings_from", row.Figures{"day": chart.Day(c.voice, setting.First)}), setting.Spread)
			}
		}
	}
	return document.Figure{Title: c.tell("rates", row.Figures{"unit": unit}), Chart: table, Caption: c.say("rates_caption")}
}

func (c *chapter) verdictTable() document.Block {
	table := c.table("verdicts")
	for _, series := range c.Series {
		usual := slices.MaxFunc(slices.Sorted(maps.Keys(series.Limits)), func(a, b row.Limit) int { return series.Limits[a] - series.Limits[b] })
		table.Add(series.String()+", "+c.kind(series.Kind), c.say("limit_"+string(usual)),
			share(100*float64(series.Limits[usual])/float64(len(series.Rates))), c.verdict(series))
	}
	return document.Figure{Title: c.say("verdicts"), Chart: table}
}

// verdict is the sentence of a series' latest test.
func (c *chapter) verdict(series *digest.Series) string {
	for _, test := range c.verdicts {
		if digest.TestOf(test).Kind == series.Kind {
			return c.voice.Repeat(test.Sentence)
		}
	}
	return ""
}
