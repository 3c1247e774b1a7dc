package grafana_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"longhaul/internal/panel"
)

// describe gives a line for each series or row. A series is "name (colour): x=y, …", less its gaps.
func describe(p panel.Panel, d panel.Data) string {
	var lines []string
	for _, series := range d.Series {
		if line := describeSeries(p, series); line != "" {
			lines = append(lines, line)
		}
	}
	for _, cells := range d.Table.Rows {
		lines = append(lines, describeCells(cells, func(i int) panel.Column { return p.Columns[i] }))
	}
	if len(d.Matrix.Rows) > 0 {
		lines = append(lines, strings.Join(d.Matrix.Columns, " | "))
	}
	for r, cells := range d.Matrix.Cells {
		lines = append(lines, d.Matrix.Rows[r]+": "+describeCells(cells, func(int) panel.Column { return p.Columns[2] }))
	}
	return strings.Join(lines, "\n")
}

func colourName(colour panel.Colour) string {
	return " (" + map[panel.Colour]string{
		panel.Out: "out", panel.Back: "back", panel.Plain: "plain", panel.Workday: "workday", panel.Weekend: "weekend", panel.Holiday: "holiday",
		panel.Good: "green", panel.Warning: "yellow", panel.Bad: "red", panel.Grey: "grey",
	}[colour] + ")"
}

func describeSeries(p panel.Panel, series panel.Series) string {
	var points []string
	for i, y := range series.Y {
		if math.IsNaN(y) {
			continue
		}
		x, low := short(series.X[i]), ""
		if p.Kind != panel.XY {
			x = moment(series.X[i] * 1e3)
		}
		if series.Low != nil {
			low = short(series.Low[i]) + ".."
		}
		points = append(points, x+"="+low+short(y))
	}
	if len(points) == 0 {
		return ""
	}
	if p.Kind != panel.Timeline && slices.ContainsFunc(p.Queries, func(q panel.Query) bool { return q.Colour != "" }) {
		series.Name += colourName(series.Colour)
	}
	return series.Name + ": " + strings.Join(points, ", ")
}

func describeCells(cells []panel.Cell, columnOf func(int) panel.Column) string {
	words := make([]string, len(cells))
	for i, cell := range cells {
		column := columnOf(i)
		switch {
		case math.IsNaN(cell.Value) && cell.Text == "":
			words[i] = "-"
			if cell.Colour == panel.Good {
				words[i] = "green, with no value"
			}
			continue
		case math.IsNaN(cell.Value), len(column.Levels) > 0 && column.Levels[0].Word.EN != "":
			words[i] = cell.Text
		case column.Unit == panel.Moment:
			words[i] = moment(cell.Value)
		default:
			words[i] = short(cell.Value)
		}
		if column.Painted() {
			words[i] += colourName(cell.Colour)
		}
	}
	return strings.Join(words, " | ")
}

func short(value float64) string {
	if value >= 1e6 {
		return fmt.Sprintf("%.5gM", value/1e6)
	}
	return fmt.Sprintf("%.5g", value)
}

func moment(ms float64) string {
	t := time.UnixMilli(int64(ms)).In(zone)
	if time.Since(t) < time.Hour {
		return "lately"
	}
	return t.Format("Mon 15:04")
}
