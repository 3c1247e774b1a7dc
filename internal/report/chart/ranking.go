package chart

import (
	"math"

	"longhaul/internal/report/canvas"
)

// Ranking is named bars, one under another, each with its value.
type Ranking struct {
	Unit Unit
	Bars []Bar
	// Full is the value of a bar that fills its track. The longest does, if it is more.
	Full float64
}

// Bar has a Value of NaN where nothing was measured.
type Bar struct {
	Name  string
	Value float64
	Color canvas.Color
}

// Draw implements Chart.
func (r Ranking) Draw(width float64) canvas.Picture {
	const height = 15.0
	var left, right float64
	full := max(r.Full, math.SmallestNonzeroFloat64)
	for _, bar := range r.Bars {
		left = max(left, min(small.Width(bar.Name), 0.45*width)+6)
		right = max(right, plain.Strong().Width(r.Unit.Format(bar.Value))+6)
		if bar.Value > full {
			full = bar.Value
		}
	}
	p, track := canvas.Picture{W: width}, width-left-right
	for _, bar := range r.Bars {
		box := canvas.Box{X: left, Y: p.H + 2.5, W: track, H: height - 5}
		p.Text(left-6, p.H+height/2, small.Fit(bar.Name, left-6), small.In(Ink), canvas.Right)
		p.Fill(box, Wash)
		if bar.Value > 0 {
			box.W = max(track*bar.Value/full, 0.8)
			p.Fill(box, bar.Color)
		}
		p.Text(width, p.H+height/2, r.Unit.Format(bar.Value), plain.Strong(), canvas.Right)
		p.H += height
	}
	return p
}
