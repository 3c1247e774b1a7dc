package figure

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"time"

	"longhaul/internal/panel"
	"longhaul/internal/sheet"
)

// CSV gives a panel's data in full precision and base units, one value or table row a line.
// It begins with a byte-order mark, without which a spreadsheet garbles arrows and accents.
func (s Scene) CSV(p panel.Panel, data panel.Data) []byte {
	var lines [][]any
	switch p.Kind {
	case panel.Table:
		lines = s.tableLines(p, data.Table)
	case panel.Matrix:
		lines = s.matrixLines(p, data.Matrix)
	default:
		lines = s.seriesLines(p, data.Series)
	}
	file := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(file)
	for i, values := range lines {
		var cells []string
		for _, value := range values {
			cells = append(cells, sheet.Cell(value))
		}
		if s.Site.Synthetic {
			cells = append(cells, []string{"synthetic", "true"}[min(i, 1)])
		}
		_ = writer.Write(cells) // a bytes.Buffer cannot fail
	}
	writer.Flush()
	return file.Bytes()
}

func heading(name string, u panel.Unit) string {
	if u == "" || u == panel.Number || u == panel.Moment {
		return name
	}
	return name + " (" + string(u) + ")"
}

func (s Scene) moment(epochMs float64) time.Time {
	return time.UnixMilli(int64(math.Round(epochMs))).In(s.View.Voice.Zone)
}

// value is a cell's number, unless it is text or a word stands in its place.
func (s Scene) value(column panel.Column, cell panel.Cell) any {
	switch {
	case math.IsNaN(cell.Value) || cell.Text != column.Unit.Format(cell.Value, s.View.Voice.Zone):
		return cell.Text
	case column.Unit == panel.Moment:
		return s.moment(cell.Value)
	}
	return cell.Value
}

func (s Scene) headings(columns []panel.Column) (line []any) {
	for _, column := range columns {
		line = append(line, heading(cmp.Or(s.View.Say(column.Title), column.Name), column.Unit))
	}
	return line
}

func (s Scene) tableLines(p panel.Panel, table panel.TableData) [][]any {
	lines := [][]any{s.headings(p.Columns)}
	for _, cells := range table.Rows {
		line := make([]any, len(cells))
		for i, cell := range cells {
			line[i] = s.value(p.Columns[i], cell)
		}
		lines = append(lines, line)
	}
	return lines
}

func (s Scene) matrixLines(p panel.Panel, m panel.MatrixData) [][]any {
	lines := [][]any{s.headings(p.Columns[:3])}
	for r, cells := range m.Cells {
		for c, cell := range cells {
			if cell.Text != "" {
				lines = append(lines, []any{m.Rows[r], m.Columns[c], s.value(p.Columns[2], cell)})
			}
		}
	}
	return lines
}

func (s Scene) seriesLines(p panel.Panel, all []panel.Series) [][]any {
	lines := [][]any{{heading(cmp.Or(p.X.Name, panel.TimeColumn), p.X.Unit), "series", heading("value", p.Unit)}}
	for _, series := range all {
		for i, y := range series.Y {
			var x any = series.X[i]
			if p.Kind != panel.XY {
				x = s.moment(1000 * series.X[i])
			}
			switch {
			case math.IsNaN(y):
			case series.Style == panel.Band:
				lines = append(lines, []any{x, series.Name + " (low)", series.Low[i]}, []any{x, series.Name + " (high)", y})
			default:
				lines = append(lines, []any{x, series.Name, y})
			}
		}
	}
	return lines
}
