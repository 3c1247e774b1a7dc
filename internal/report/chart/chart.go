// Package chart lays out figures and tables. Every label is measured, so none is clipped or covered.
package chart

import "longhaul/internal/report/canvas"

// Chart fits itself to a width, and takes the height that it needs.
type Chart interface {
	Draw(width float64) canvas.Picture
}

// The colours of text, rules and backgrounds.
var (
	Ink   = canvas.Color{R: 0x1b, G: 0x26, B: 0x33, A: 255}
	Muted = canvas.Color{R: 0x5a, G: 0x68, B: 0x78, A: 255}
	Rule  = canvas.Color{R: 0xdd, G: 0xe2, B: 0xe8, A: 255}
	Wash  = canvas.Color{R: 0xf3, G: 0xf5, B: 0xf8, A: 255}
	Paper = canvas.Color{R: 0xff, G: 0xff, B: 0xff, A: 255}
)

// The colours of emphasis. Grey is for what is stale or missing.
var (
	Blue = canvas.Color{R: 0x1f, G: 0x6b, B: 0xc1, A: 255}
	Red  = canvas.Color{R: 0xcc, G: 0x37, B: 0x33, A: 255}
	Grey = canvas.Color{R: 0xa9, G: 0xb1, B: 0xba, A: 255}
)

// Tint is a colour pale enough to stand behind text.
func Tint(c canvas.Color) canvas.Color { return canvas.Mix(Paper, c, 0.2) }

// inkOn is the colour of text that can be read on a background.
func inkOn(c canvas.Color) canvas.Color {
	if c.A > 0 && 299*int(c.R)+587*int(c.G)+114*int(c.B) < 140_000 {
		return Paper
	}
	return Ink
}

// The fonts of figures.
var (
	small = canvas.Font{Size: 7.5, Color: Muted}
	plain = canvas.Font{Size: 8, Color: Ink}
)

// Blank stands where a figure has nothing to show, and says why.
type Blank string

// Draw implements Chart.
func (b Blank) Draw(width float64) canvas.Picture {
	font := plain.In(Muted)
	lines := font.Wrap(string(b), width-24)
	p := canvas.Picture{W: width, H: 30 + float64(len(lines))*font.Leading()}
	p.Fill(canvas.Box{W: p.W, H: p.H}, Tint(Grey))
	for i, line := range lines {
		p.Text(width/2, 15+(float64(i)+0.5)*font.Leading(), line, font, canvas.Centre)
	}
	return p
}
