package chart

import (
	"fmt"
	"slices"

	"longhaul/internal/report/canvas"
)

// Key is an entry of a legend.
type Key struct {
	Name  string
	Color canvas.Color
	Style Style
}

// maxKeys keeps a legend smaller than its figure.
const maxKeys = 24

// legend lists each named key once, in as many lines as it takes.
func legend(keys []Key, left, width float64) canvas.Picture {
	const swatch, line = 15.0, 12.0
	var named []Key
	for _, key := range keys {
		if key.Name != "" && !slices.ContainsFunc(named, func(k Key) bool { return k.Name == key.Name }) {
			named = append(named, key)
		}
	}
	if len(named) > maxKeys {
		named = append(named[:maxKeys], Key{Name: fmt.Sprintf("+%d", len(named)-maxKeys)})
	}
	p, x := canvas.Picture{W: width}, width
	for _, key := range named {
		name := small.Fit(key.Name, width-left-swatch)
		if x+swatch+small.Width(name) > width {
			x, p.H = left, p.H+line
		}
		y := p.H - line/2 + 1
		p.Add(key.swatch(x, y))
		p.Text(x+swatch, y, name, small.In(Ink), canvas.Left)
		x += swatch + small.Width(name) + 11
	}
	return p
}

func (k Key) swatch(x, y float64) canvas.Mark {
	switch k.Style {
	case Dots:
		return canvas.Dots{Points: []canvas.Point{{X: x + 7, Y: y}}, Radius: 2.4, Color: k.Color}
	case Line, Dashed:
		return canvas.Shape{Points: []canvas.Point{{X: x, Y: y}, {X: x + 11, Y: y}}, Stroke: k.Color, Width: 1.6, Dashed: k.Style == Dashed}
	case moment:
		return canvas.Shape{Points: pennant(x+7, y+3), Fill: k.Color}
	}
	return canvas.Rectangle(canvas.Box{X: x + 2, Y: y - 3.5, W: 9, H: 7}, k.Color)
}

// pennant is a small triangle whose tip points down at x, y.
func pennant(x, y float64) []canvas.Point {
	return []canvas.Point{{X: x - 3.2, Y: y - 5.5}, {X: x + 3.2, Y: y - 5.5}, {X: x, Y: y}}
}
