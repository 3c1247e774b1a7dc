package panel

import (
	"fmt"
	"math"
	"slices"
)

// matrix pivots records. Where several fall in one cell, it shows the greatest.
func (p Panel) matrix(v View, all []record) MatrixData {
	rows, columns, cells := p.Columns[0], p.Columns[1], p.Columns[2]
	m := MatrixData{RowTitle: v.Say(rows.Title), ColumnTitle: v.Say(columns.Title)}
	var rowOf, columnOf map[any]int
	m.Rows, rowOf = rows.axis(v, all)
	m.Columns, columnOf = columns.axis(v, all)
	for range m.Rows {
		m.Cells = append(m.Cells, slices.Repeat([]Cell{{Value: math.NaN()}}, len(m.Columns)))
	}
	slices.SortStableFunc(all, func(a, b record) int { return compare(a, b, cells.Name) })
	for _, r := range all {
		cell := cells.cell(v, r)
		if len(cells.Levels) == 0 && !math.IsNaN(cell.Value) {
			cell.Colour = shade(cell.Value / all[len(all)-1].number(cells.Name))
		}
		m.Cells[rowOf[r[rows.Name]]][columnOf[r[columns.Name]]] = cell
	}
	return m
}

// axis gives the labels of a column's distinct values in order, and the place of each value.
func (c Column) axis(v View, all []record) (labels []string, place map[any]int) {
	place = map[any]int{}
	for _, r := range slices.SortedFunc(slices.Values(all), func(a, b record) int { return compare(a, b, c.Name) }) {
		if _, seen := place[r[c.Name]]; !seen {
			place[r[c.Name]] = len(labels)
			labels = append(labels, c.cell(v, r).Text)
		}
	}
	return labels, place
}

// shade runs from pale at 0 to deep blue at 1.
func shade(share float64) Colour {
	if !(share > 0) {
		share = 0
	}
	between := func(pale, deep float64) int { return int(math.Round(pale + (deep-pale)*share)) }
	return Colour(fmt.Sprintf("#%02x%02x%02x", between(0xf3, 0x1f), between(0xf7, 0x60), between(0xfc, 0xc4)))
}
