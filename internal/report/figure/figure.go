// Package figure draws the catalogue's panels, for the live page, reports and exports.
package figure

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"longhaul/internal/panel"
	"longhaul/internal/phrase"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// Scene is what figures are drawn against: a view of a site, and the events in it.
type Scene struct {
	Site   *site.Site
	View   panel.View
	Events []row.Event
	// Link, if set, gives where a click on a direction leads.
	Link func(src, dst string) string
}

// Voice speaks a language in a site's time zone. No language means the site's.
func Voice(s *site.Site, language string) phrase.Voice {
	return phrase.Voice{Language: phrase.Language(cmp.Or(language, s.Language)), Zone: s.Zone()}
}

// Warning is what every page, figure and export of a synthetic site says. A real site has none.
func (s Scene) Warning() string {
	if !s.Site.Synthetic {
		return ""
	}
	return s.say("synthetic")
}

func (s Scene) say(name string) string { return s.View.Voice.Say("figure."+name, nil) }

// Figure gives a chart its words.
func (s Scene) Figure(title, caption string, c chart.Chart) document.Figure {
	f := document.Figure{Title: title, Caption: caption, Chart: c}
	if s.Site.Synthetic {
		f.Warning = s.say("stamp")
	}
	return f
}

// Load asks a panel's question of the scene's view.
func (s Scene) Load(ctx context.Context, from *store.Store, p panel.Panel) (panel.Data, error) {
	return panel.Load(ctx, p, s.View, from.Query)
}

// Panel draws a panel's data.
func (s Scene) Panel(p panel.Panel, data panel.Data) document.Figure {
	return s.Figure(s.View.Say(p.Title), s.View.Say(p.Description), s.chart(p, data))
}

func (s Scene) chart(p panel.Panel, data panel.Data) chart.Chart {
	switch {
	case data.Empty():
		return chart.Blank(cmp.Or(s.View.Say(p.Empty), s.say("no_data")))
	case p.Kind == panel.Table:
		return s.table(p, data.Table)
	case p.Kind == panel.Matrix:
		return s.matrix(p, data.Matrix)
	case p.Kind == panel.Timeline:
		return s.timeline(p, data.Series)
	}
	return s.plot(p, data.Series)
}

// Colour turns a panel's colour into a canvas's. None stays none.
func Colour(c panel.Colour) canvas.Color {
	hex, err := strconv.ParseUint(strings.TrimPrefix(string(c), "#"), 16, 24)
	if err != nil {
		return canvas.Color{}
	}
	return canvas.RGB(uint32(hex))
}

func unitOf(u panel.Unit) chart.Unit {
	return map[panel.Unit]chart.Unit{
		panel.Rate: chart.BitRate, panel.Milliseconds: chart.Milliseconds, panel.Seconds: "s", panel.Percent: chart.Percent, panel.Bytes: chart.Bytes,
	}[u]
}

func (s Scene) plot(p panel.Panel, all []panel.Series) chart.Plot {
	plot := chart.Plot{X: chart.Axis{Title: s.View.Say(p.X.Title), Unit: unitOf(p.X.Unit), Hours: p.X.Name == "hour"}}
	if p.Kind == panel.Lines {
		plot = s.OverTime()
	}
	plot.Y = chart.Axis{Unit: unitOf(p.Unit), Floating: p.Unit == panel.Milliseconds}
	styles := map[panel.Style]chart.Style{panel.Dashed: chart.Dashed, panel.Dots: chart.Dots, panel.Bars: chart.Bars, panel.Band: chart.Band}
	for _, series := range all {
		drawn := chart.Series{Name: series.Name, Color: Colour(series.Colour), Style: styles[series.Style], Joined: p.Kind == panel.XY && !plot.X.Hours}
		for i, x := range series.X {
			point := chart.Point{X: x, Y: series.Y[i]}
			if series.Style == panel.Band {
				point.Y, point.Top = series.Low[i], series.Y[i]
			}
			drawn.Points = append(drawn.Points, point)
		}
		plot.Series = append(plot.Series, drawn)
	}
	// Dots that count things, such as failures, stop when there are none, and that is not staleness.
	if counts := p.Unit == panel.Number && all[0].Style == panel.Dots; p.Kind == panel.Lines && !counts {
		stale := chart.Span{From: chart.Overdue(plot.Series), To: chart.Seconds(s.View.To), Name: s.say("stale"), Color: canvas.Fade(chart.Grey, 0.4)}
		plot.Shades = append(plot.Shades, stale)
	}
	return plot
}

// timeline lets a state last until the next reading, but not across readings that are missing.
func (s Scene) timeline(p panel.Panel, all []panel.Series) chart.Timeline {
	timeline := chart.Timeline{X: s.Clock()}
	for _, series := range all {
		lane := chart.Lane{Name: series.Name}
		longest := 2.5 * max(chart.Spacing(series.X), s.View.Step(p).Seconds())
		for i, state := range series.Y {
			if math.IsNaN(state) {
				continue
			}
			span := chart.Span{From: series.X[i], To: series.X[i] + longest, Name: p.Unit.Format(state, s.View.Voice.Zone), Color: Colour(panel.Palette(int(state)))}
			if i+1 < len(series.X) {
				span.To = min(span.To, series.X[i+1])
			}
			if last := len(lane.Spans) - 1; last >= 0 && lane.Spans[last].Name == span.Name && lane.Spans[last].To == span.From {
				lane.Spans[last].To = span.To
			} else {
				lane.Spans = append(lane.Spans, span)
			}
		}
		timeline.Lanes = append(timeline.Lanes, lane)
	}
	return timeline
}

func (s Scene) table(p panel.Panel, data panel.TableData) chart.Table {
	var table chart.Table
	for i, heading := range data.Headings {
		column := p.Columns[i]
		worded := slices.ContainsFunc(column.Levels, func(level panel.Level) bool { return level.Word != panel.Text{} })
		table.Columns = append(table.Columns, chart.Column{Title: heading, Numeric: column.Unit != "" && column.Unit != panel.Moment && !worded})
	}
	named := func(name string) int {
		return slices.IndexFunc(p.Columns, func(c panel.Column) bool { return c.Name == name })
	}
	src, dst := named("src"), named("dst")
	for _, cells := range data.Rows {
		drawn := make([]chart.Cell, len(cells))
		for i, cell := range cells {
			drawn[i] = chart.Cell{Text: cell.Text, Tone: Colour(cell.Colour)}
		}
		if s.Link != nil && src >= 0 && dst >= 0 {
			drawn[src].Link = s.Link(cells[src].Text, cells[dst].Text)
			drawn[dst].Link = drawn[src].Link
		}
		table.Rows = append(table.Rows, drawn)
	}
	return table
}

func (s Scene) matrix(p panel.Panel, data panel.MatrixData) chart.Matrix {
	m := chart.Matrix{Down: data.RowTitle, Across: data.ColumnTitle, Rows: data.Rows, Columns: data.Columns, Squares: map[[2]int]chart.Square{}}
	missing := chart.Key{Name: s.say("missing"), Color: canvas.Mix(chart.Paper, chart.Grey, 0.6), Style: chart.Bars}
	var shown []panel.Cell
	for r, cells := range data.Cells {
		for c, cell := range cells {
			if cell.Colour == "" {
				if len(p.Columns[2].Levels) == 0 {
					m.Squares[[2]int{r, c}], m.Keys = chart.Square{Color: missing.Color}, []chart.Key{missing}
				}
				continue
			}
			square := chart.Square{Text: cell.Text, Color: Colour(cell.Colour), Tip: data.Rows[r] + ", " + data.Columns[c] + ": " + cell.Text}
			if s.Link != nil && p.Columns[0].Name == "src" {
				square.Link = s.Link(data.Rows[r], data.Columns[c])
			}
			m.Squares[[2]int{r, c}] = square
			if !math.IsNaN(cell.Value) {
				shown = append(shown, cell)
			}
		}
	}
	m.Keys = append(s.matrixKeys(p.Columns[2], shown), m.Keys...)
	return m
}

// matrixKeys names each level, or else shows the cells nearest to five even steps from the least to the greatest.
func (s Scene) matrixKeys(column panel.Column, cells []panel.Cell) (keys []chart.Key) {
	for _, level := range column.Levels {
		name := cmp.Or(s.View.Say(level.Word), "≥ "+column.Unit.Format(level.From, s.View.Voice.Zone))
		keys = append(keys, chart.Key{Name: name, Color: Colour(level.Colour), Style: chart.Bars})
	}
	if len(keys) > 0 || len(cells) == 0 {
		return keys
	}
	slices.SortFunc(cells, func(a, b panel.Cell) int { return cmp.Compare(a.Value, b.Value) })
	least, most := cells[0].Value, cells[len(cells)-1].Value
	for step := range 5 {
		i, _ := slices.BinarySearchFunc(cells, least+(most-least)*float64(step)/4, func(c panel.Cell, value float64) int { return cmp.Compare(c.Value, value) })
		cell := cells[min(i, len(cells)-1)]
		keys = append(keys, chart.Key{Name: cell.Text, Color: Colour(cell.Colour), Style: chart.Bars})
	}
	return keys
}
