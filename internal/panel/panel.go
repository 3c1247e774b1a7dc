// Package panel is the catalogue: each panel is defined once, for Grafana, the
// live page, reports and exports. It does no I/O of its own.
package panel

import (
	"time"

	"longhaul/internal/phrase"
)

// Kind is how a panel is drawn. Each kind fills one member of Data.
type Kind string

// The kinds of panel.
const (
	Lines    Kind = "lines"    // Data.Series, with X in epoch seconds
	XY       Kind = "xy"       // Data.Series, with X in the unit of Panel.X
	Timeline Kind = "timeline" // Data.Series, one lane each: Y is a state that lasts until the next X
	Matrix   Kind = "matrix"   // Data.Matrix
	Table    Kind = "table"    // Data.Table
	Graph    Kind = "graph"    // drawn by Grafana only
)

// Scope is what a panel needs from a View beside the time range.
type Scope string

// The scopes.
const (
	OfSite   Scope = "site"   // any number of paths; none means all
	OfPath   Scope = "path"   // exactly one path
	OfNode   Scope = "node"   // View.Node
	OfUplink Scope = "uplink" // View.Uplink
)

// Panel answers one question.
type Panel struct {
	ID          string
	Title       Text // may hold $near and $far; see View.Say
	Description Text // the question, and how to read the answer
	Empty       Text // what to say in place of "no data", if anything
	Kind        Kind
	Scope       Scope
	Current     bool          // it shows the present, and so has no place in a report on the past
	Unit        Unit          // of Y, or of a matrix's cells
	X           Column        // the horizontal axis of XY
	Step        time.Duration // the least length of a time bucket; default a minute
	Queries     []Query

	// Columns are those of a Table; of a Matrix, its rows, its columns and its cells.
	Columns []Column
	Order   Order
}

// Query is one InfluxQL statement, with the macros of View. For Lines and Timeline it selects
// "value", or "low" and "high" for a Band; for XY, the column of Panel.X and "value".
type Query struct {
	Text   string
	Long   string // the same question of coarser rollups, asked instead once a bucket would be an hour long
	Name   Text   // of its series; [[tag_key]] is a tag that it groups by
	Colour Colour // empty to take the next of Palette
	Style  Style
}

// Style is how a series is drawn.
type Style string

// The styles. A Line breaks at a gap, and shows a point that stands alone as a dot.
const (
	Line   Style = ""
	Dashed Style = "dashed"
	Dots   Style = "dots"
	Bars   Style = "bars"
	Band   Style = "band" // filled between Series.Low and Series.Y, translucent
)

// Column is a tag or a selected value.
type Column struct {
	Name   string
	Title  Text
	Unit   Unit
	Levels []Level // ascending; a value is painted by the last that it reaches
}

// Level paints the values from From upwards, and may say a word in their place.
type Level struct {
	From   float64
	Colour Colour
	Word   Text
}

// Order sorts a table, and keeps its first Limit rows, if that is not zero.
type Order struct {
	By         string
	Descending bool
	Limit      int
}

// Text is one wording in each language.
type Text struct{ EN, ES string }

// In falls back on English, for names that are the same in both.
func (t Text) In(language phrase.Language) string {
	if language == phrase.Spanish && t.ES != "" {
		return t.ES
	}
	return t.EN
}
