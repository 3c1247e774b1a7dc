package report

import (
	"fmt"

	"longhaul/internal/panel"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
)

func (c *chapter) delay() []document.Block {
	blocks := []document.Block{c.section("delay")}
	if len(c.RTT) == 0 {
		blocks = append(blocks, document.Paragraph(c.say("rtt_none")))
	} else {
		table := c.table("rtt")
		for _, spread := range c.RTT {
			cells := append([]string{c.dayName(spread.Day)}, spreadCells(spread, 1, c.RTT[0].Max)...)
			table.Add(append(cells, chart.Percent.Format(c.LossPct[spread.Day]))...)
		}
		blocks = append(blocks, c.shown.Figure(c.say("smoke_plot"), "", c.smokePlot()),
			document.Figure{Title: c.say("rtt"), Chart: table, Caption: c.say("rtt_caption")})
	}
	table := c.table("one_way")
	for _, d := range c.Directions() {
		if sum := c.OneWay[d.Direction].Pooled(); sum.Sessions > 0 {
			table.Add(d.String(), fmt.Sprint(sum.Sessions), chart.Milliseconds.Format(sum.DelayMs), chart.Milliseconds.Format(sum.JitterMs), chart.Percent.Format(sum.LossPct))
		}
	}
	if len(table.Rows) > 0 {
		blocks = append(blocks, document.Figure{Title: c.say("one_way"), Chart: table, Caption: c.say("one_way_caption")})
	}
	return blocks
}

func (c *chapter) smokePlot() chart.Plot {
	plot := c.shown.OverTime()
	plot.Y, plot.Height = chart.Axis{Unit: chart.Milliseconds, Floating: true}, 90
	band := chart.Series{Name: c.say("smoke_band"), Color: figure.Colour(panel.Plain), Style: chart.Band}
	line := chart.Series{Name: c.say("smoke_line"), Color: figure.Colour(panel.Plain)}
	for _, smoke := range c.Smoke {
		band.Points = append(band.Points, chart.Point{X: chart.Seconds(smoke.At), Y: smoke.Low, Top: smoke.High})
		line.Points = append(line.Points, chart.Point{X: chart.Seconds(smoke.At), Y: smoke.Median})
	}
	plot.Series = []chart.Series{line, band}
	return plot
}
