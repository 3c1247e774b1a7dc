package chart

import (
	"slices"
	"strings"

	"longhaul/internal/report/canvas"
)

// Table is text in columns. A row has one cell for each.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// Column is set to the right if it holds numbers.
type Column struct {
	Title   string
	Numeric bool
}

// Cell is a value as it is printed. Tone, if set, tints it; Link is for HTML.
type Cell struct {
	Text, Link string
	Tone       canvas.Color
}

// Add appends a row of plain cells.
func (t *Table) Add(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	t.Rows = append(t.Rows, cells)
	return cells
}

const cellPadding = 4.0

// widths gives every column what it wants if there is room. If not, the widest columns wrap, at spaces while they can.
func (t Table) widths(total float64) []float64 {
	wanted, least := make([]float64, len(t.Columns)), make([]float64, len(t.Columns))
	for i, column := range t.Columns {
		least[i] = small.Strong().Widest(strings.Fields(column.Title)...)
		wanted[i] = small.Strong().Width(column.Title)
		for _, cells := range t.Rows {
			text := cells[i].Text
			wanted[i] = max(wanted[i], plain.Width(text))
			if column.Numeric || plain.Width(text) < total/7 {
				least[i] = max(least[i], plain.Width(text))
			} else {
				least[i] = max(least[i], min(plain.Widest(strings.Fields(text)...), total/4))
			}
		}
	}
	room := total - 2*cellPadding*float64(len(t.Columns))
	widths, sum := slices.Clone(wanted), 0.0
	for limit := room; limit > 0; limit-- {
		sum = 0
		for i := range widths {
			widths[i] = max(least[i], min(wanted[i], limit))
			sum += widths[i]
		}
		if sum <= room {
			break
		}
	}
	for i := range widths {
		widths[i] = widths[i]*min(room/sum, 1) + max(room-sum, 0)/float64(len(widths))
	}
	return widths
}

// Parts draws the heading and each row apart, for pages to break between.
func (t Table) Parts(width float64) (heading canvas.Picture, rows []canvas.Picture) {
	widths, titles := t.widths(width), make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		titles[i].Text = column.Title
	}
	heading = t.drawRow(titles, widths, width, small.Strong(), Muted)
	for _, cells := range t.Rows {
		rows = append(rows, t.drawRow(cells, widths, width, plain, Rule))
	}
	return heading, rows
}

func (t Table) drawRow(cells []Cell, widths []float64, width float64, font canvas.Font, rule canvas.Color) canvas.Picture {
	const margin, maxLines = 2.2, 30
	lines, count := make([][]string, len(cells)), 1
	for i, cell := range cells {
		if lines[i] = font.Wrap(cell.Text, widths[i]); len(lines[i]) > maxLines {
			lines[i] = append(lines[i][:maxLines-1], "…")
		}
		count = max(count, len(lines[i]))
	}
	p, x := canvas.Picture{W: width, H: float64(count)*font.Leading() + 2*margin}, 0.0
	for i, cell := range cells {
		if cell.Tone.A > 0 {
			p.Fill(canvas.Box{X: x, Y: 0.3, W: widths[i] + 2*cellPadding, H: p.H - 0.3}, Tint(cell.Tone))
		}
		align := canvas.Left
		if t.Columns[i].Numeric {
			align = canvas.Right
		}
		for n, line := range lines[i] {
			p.Text(x+cellPadding+widths[i]*float64(align), margin+(float64(n)+0.5)*font.Leading(), line, font, align)
		}
		x += widths[i] + 2*cellPadding
	}
	p.Line(0, p.H, width, p.H, rule, 0.5)
	return p
}

// Draw implements Chart.
func (t Table) Draw(width float64) canvas.Picture {
	p, rows := t.Parts(width)
	for _, row := range rows {
		p.Append(row)
	}
	return p
}
