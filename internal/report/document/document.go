// Package document is a report's content, apart from its format. It is written as HTML or as PDF.
package document

import (
	"html/template"
	"time"

	"longhaul/internal/phrase"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/chart"
)

// Document is a masthead and blocks.
type Document struct {
	Title, Subtitle, Institution string
	Logo                         *Logo
	// Warning, if set, stands on every page.
	Warning  string
	Language phrase.Language
	Made     time.Time
	Blocks   []Block
}

// Add appends blocks.
func (d *Document) Add(blocks ...Block) { d.Blocks = append(d.Blocks, blocks...) }

// Block is one of the types below.
type Block interface {
	html() template.HTML
	pieces(width float64) []piece
}

// Heading opens a part (Level 0) or a section of one (Level 1).
type Heading struct {
	Text  string
	Level int
	// NewPage turns the page, unless that would leave it nearly empty.
	NewPage bool
}

// Paragraph is running text.
type Paragraph string

// Aside is a remark in small type.
type Aside string

// List is numbered.
type List []string

// Code is lines to copy.
type Code string

// Finding is a statement with the figure that shows it.
type Finding struct {
	Headline, Text string
	Tone           canvas.Color
	Figure         Figure
}

// Figure is a chart or a table, with how to read it.
type Figure struct {
	Title, Caption string
	Chart          chart.Chart
	// Warning goes inside the drawing, so that it stays with a copy.
	Warning string
}

// Pair is two figures side by side.
type Pair [2]Figure

// Signatures are lines to sign on, by their labels, under a statement.
type Signatures struct {
	Statement string
	Labels    []string
}

// The fonts of a page.
var (
	body    = canvas.Font{Size: 9.5, Color: chart.Ink}
	aside   = canvas.Font{Size: 7.5, Color: chart.Muted}
	warning = canvas.Font{Size: 7, Bold: true, Color: chart.Red}
)

// drawing is the chart with its warning.
func (f Figure) drawing(width float64) canvas.Picture {
	p := f.Chart.Draw(width)
	if f.Warning == "" {
		return p
	}
	stamp := canvas.Label{At: canvas.Point{X: width, Y: 4.5}, Text: f.Warning, Font: warning, Align: canvas.Right}
	if _, roomAbove := f.Chart.(chart.Plot); !roomAbove {
		stamp.At.Y, p.H = p.H+6, p.H+10
	}
	p.Add(stamp)
	return p
}

// Sheet is the figure alone, with its title, a subtitle and a margin.
func (f Figure) Sheet(width float64, subtitle string) canvas.Picture {
	const margin = 14
	inner := canvas.Picture{W: width - 2*margin}
	inner.H += inner.Paragraph(0, inner.H, inner.W, f.Title, canvas.Font{Size: 12, Bold: true, Color: chart.Ink})
	inner.H += inner.Paragraph(0, inner.H, inner.W, subtitle, aside) + 8
	inner.Append(f.drawing(inner.W))
	inner.H += inner.Paragraph(0, inner.H+4, inner.W, f.Caption, aside) + 4
	p := canvas.Picture{W: width, H: inner.H + 2*margin}
	p.Fill(canvas.Box{W: p.W, H: p.H}, chart.Paper)
	p.Place(margin, margin, inner)
	return p
}
