package panel

import (
	"cmp"
	"math"
	"slices"

	"longhaul/internal/row"
)

// SentenceColumn is said in the view's language when the query also selects "phrase" and "figures".
const SentenceColumn = "summary"

func (p Panel) table(v View, rows []record) TableData {
	if p.Order.By != "" {
		slices.SortStableFunc(rows, func(a, b record) int {
			if p.Order.Descending {
				a, b = b, a
			}
			return compare(a, b, p.Order.By)
		})
	}
	if p.Order.Limit > 0 {
		rows = rows[:min(len(rows), p.Order.Limit)]
	}
	var table TableData
	for _, column := range p.Columns {
		table.Headings = append(table.Headings, v.Say(column.Title))
	}
	for _, r := range rows {
		cells := make([]Cell, len(p.Columns))
		for i, column := range p.Columns {
			cells[i] = column.cell(v, r)
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func compare(a, b record, name string) int {
	return cmp.Or(cmp.Compare(a.number(name), b.number(name)), cmp.Compare(a.text(name), b.text(name)))
}

// Painted reports whether the column's levels have colours. Its empty cells are then grey.
func (c Column) Painted() bool { return len(c.Levels) > 0 && c.Levels[0].Colour != "" }

func (c Column) cell(v View, r record) Cell {
	cell := Cell{Text: r.text(c.Name), Value: r.number(c.Name)}
	if c.Name == SentenceColumn && r.text("phrase") != "" {
		sentence := row.Sentence{Summary: cell.Text, Phrase: r.text("phrase")}
		_ = sentence.Figures.UnmarshalText([]byte(r.text("figures"))) // without them, Repeat gives the summary
		cell.Text = v.Voice.Repeat(sentence)
	}
	if c.Painted() {
		cell.Colour = Grey
	}
	if math.IsNaN(cell.Value) {
		return cell
	}
	cell.Text = c.Unit.Format(cell.Value, v.Voice.Zone)
	for _, level := range c.Levels {
		if cell.Value >= level.From {
			cell.Colour, cell.Text = level.Colour, cmp.Or(v.Say(level.Word), c.Unit.Format(cell.Value, v.Voice.Zone))
		}
	}
	return cell
}
