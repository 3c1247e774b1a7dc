package panel

import (
	"context"
	"fmt"
	"math"
)

// Data is a panel's answer, in the shape of its kind and the words of the view's language.
type Data struct {
	Series []Series
	Matrix MatrixData
	Table  TableData
}

// Empty reports whether there is nothing to draw.
func (d Data) Empty() bool { return len(d.Series)+len(d.Matrix.Rows)+len(d.Table.Rows) == 0 }

// Series has at least one value. X ascends, and a NaN in Y is a gap.
type Series struct {
	Name   string
	Colour Colour // a Timeline paints state n with Palette(n) instead
	Style  Style
	X, Y   []float64
	Low    []float64 // of a Band, whose upper edge is Y
}

// MatrixData has Cells[r][c] for Rows[r] and Columns[c].
type MatrixData struct {
	RowTitle, ColumnTitle string
	Rows, Columns         []string
	Cells                 [][]Cell
}

// TableData has one cell in each row for each of Headings.
type TableData struct {
	Headings []string
	Rows     [][]Cell
}

// Cell is one value, ready to be shown.
type Cell struct {
	Text   string  // empty where there is nothing
	Value  float64 // NaN for text, and where there is nothing
	Colour Colour  // of its background; empty for none
}

// Result is one series of InfluxDB's answer, as store.Series is.
type Result = struct {
	Name    string
	Tags    map[string]string
	Columns []string
	Values  [][]any
}

// Load asks a panel's queries through ask, which is a Store's Query, and shapes the answers.
func Load[S ~Result](ctx context.Context, p Panel, v View, ask func(context.Context, string) ([]S, error)) (Data, error) {
	statements, err := p.InfluxQL(v)
	if err != nil {
		return Data{}, err
	}
	answers := make([][]Result, len(statements))
	for i, statement := range statements {
		answer, err := ask(ctx, statement)
		if err != nil {
			return Data{}, fmt.Errorf("panel %s: %w", p.ID, err)
		}
		for _, series := range answer {
			answers[i] = append(answers[i], Result(series))
		}
	}
	return p.Shape(v, answers), nil
}

// Shape turns the answers to the statements of InfluxQL, in their order, into the shape of the panel's kind.
func (p Panel) Shape(v View, answers [][]Result) Data {
	switch p.Kind {
	case Lines, XY, Timeline:
		return Data{Series: p.series(v, answers)}
	case Matrix:
		return Data{Matrix: p.matrix(v, records(answers...))}
	case Table:
		return Data{Table: p.table(v, records(answers...))}
	}
	return Data{}
}

// TimeColumn names a row's own time, which a record holds in epoch milliseconds.
const TimeColumn = "time"

// record is one row of an answer with its series' tags. A value is a string or a float64.
type record map[string]any

func records(answers ...[]Result) []record {
	var all []record
	for _, answer := range answers {
		for _, result := range answer {
			for _, values := range result.Values {
				all = append(all, recordOf(result, values))
			}
		}
	}
	return all
}

func recordOf(result Result, values []any) record {
	r := make(record, len(result.Tags)+len(values))
	for key, value := range result.Tags {
		r[key] = value
	}
	for i, name := range result.Columns {
		switch value := values[i].(type) {
		case int64:
			if name == TimeColumn {
				value /= 1e6
			}
			r[name] = float64(value)
		case bool:
			r[name] = fmt.Sprint(value)
		case float64, string:
			r[name] = value
		}
	}
	return r
}

func (r record) number(name string) float64 {
	if value, is := r[name].(float64); is {
		return value
	}
	return math.NaN()
}

func (r record) text(name string) string {
	text, _ := r[name].(string)
	return text
}
