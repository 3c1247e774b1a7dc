package chart

import (
	"cmp"
	"math"

	"longhaul/internal/report/canvas"
)

// Plot is series on two axes.
type Plot struct {
	X, Y   Axis
	Series []Series
	// Shades lie behind the series, and Moments are flagged above them.
	Shades, Moments []Span
	// Levels are drawn across, such as an objective.
	Levels []Level
	// Height is that of the area between the axes.
	Height float64
}

// Span is a stretch of the X axis. Spans of one Name share a key.
type Span struct {
	From, To  float64
	Name, Tip string
	Color     canvas.Color
}

// Level is a value on the Y axis.
type Level struct {
	Name  string
	Value float64
	Color canvas.Color
}

// Draw implements Chart.
func (c Plot) Draw(width float64) canvas.Picture {
	const top = 18
	height := cmp.Or(c.Height, 120)
	xs, ys := c.extent()
	y := c.Y.scale(ys.low, ys.high, max(int(height/15), 3))
	y.start, y.end = top+height, top
	left := max(small.Widest(y.labels()...), 14) + 5
	x := c.X.scale(xs.low, xs.high, int((width-left)/46))
	x.start, x.end = left, width-4

	p := canvas.Picture{W: width, H: top + height}
	p.Text(0, 4.5, small.Fit(y.title, width), small, canvas.Left)
	behind := c.drawShades(&p, x, y)
	for _, t := range y.ticks {
		p.Line(x.start, y.at(t.value), x.end, y.at(t.value), canvas.Fade(Grey, 0.35), 0.5)
		p.Text(left-4, y.at(t.value), t.label, small, canvas.Right)
	}
	var keys []Key
	for _, series := range c.Series {
		series.draw(&p, x, y)
		keys = append(keys, series.key())
	}
	for _, level := range c.Levels {
		at := y.at(level.Value)
		p.Add(canvas.Shape{Points: []canvas.Point{{X: x.start, Y: at}, {X: x.end, Y: at}}, Stroke: level.Color, Width: 0.8, Dashed: true})
		keys = append(keys, Key{level.Name, level.Color, Dashed})
	}
	keys = append(append(keys, behind...), c.drawMoments(&p, x, y)...)
	x.drawBelow(&p)
	p.Append(legend(keys, left, width))
	return p
}

type extent struct{ low, high float64 }

func (e *extent) take(value float64) {
	if !math.IsNaN(value) && !math.IsInf(value, 0) {
		e.low, e.high = min(e.low, value), max(e.high, value)
	}
}

func (c Plot) extent() (xs, ys extent) {
	xs = extent{math.Inf(1), math.Inf(-1)}
	ys = xs
	for _, series := range c.Series {
		for _, point := range series.Points {
			xs.take(point.X)
			ys.take(point.Y)
			if series.Style == Band {
				ys.take(point.Top)
			}
		}
	}
	for _, level := range c.Levels {
		ys.take(level.Value)
	}
	return xs, ys
}

func (c Plot) drawShades(p *canvas.Picture, x, y scale) (keys []Key) {
	for _, shade := range c.Shades {
		if from, to := x.at(shade.From), x.at(shade.To); to > from {
			area := canvas.Rectangle(canvas.Box{X: from, Y: y.end, W: max(to-from, 0.8), H: y.start - y.end}, shade.Color)
			area.Tip = shade.Tip
			p.Add(area)
			keys = append(keys, Key{shade.Name, shade.Color, Bars})
		}
	}
	return keys
}

func (c Plot) drawMoments(p *canvas.Picture, x, y scale) (keys []Key) {
	for _, m := range c.Moments {
		if x.holds(m.From) {
			at := x.at(m.From)
			p.Line(at, y.end, at, y.start, canvas.Fade(m.Color, 0.55), 0.6)
			p.Add(canvas.Shape{Points: pennant(at, y.end), Fill: m.Color, Tip: m.Tip})
			keys = append(keys, Key{m.Name, m.Color, moment})
		}
	}
	return keys
}
