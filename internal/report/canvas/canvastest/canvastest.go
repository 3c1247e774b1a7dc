// Package canvastest checks what a reader would see on a picture.
package canvastest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"longhaul/internal/report/canvas"
)

// Legible fails a test if a label is clipped or covers another, or if a shape strays off the picture. It gives the labels' texts.
func Legible(t testing.TB, name string, p canvas.Picture) (texts []string) {
	t.Helper()
	const slack = 1.5
	inside := func(at canvas.Point) bool {
		return !math.IsNaN(at.X+at.Y) && at.X >= -slack && at.Y >= -slack && at.X <= p.W+slack && at.Y <= p.H+slack
	}
	var boxes []canvas.Box
	for _, mark := range p.Marks {
		var points []canvas.Point
		switch mark := mark.(type) {
		case canvas.Shape:
			points = mark.Points
		case canvas.Dots:
			points = mark.Points
		case canvas.Label:
			box := mark.Box()
			assert.True(t, inside(canvas.Point{X: box.X, Y: box.Y}) && inside(canvas.Point{X: box.Right(), Y: box.Bottom()}), "%s: %q is clipped", name, mark.Text)
			for i, other := range boxes {
				if box.X < other.Right() && other.X < box.Right() && box.Y < other.Bottom() && other.Y < box.Bottom() {
					assert.Failf(t, "labels overlap", "%s: %q covers %q", name, mark.Text, texts[i])
				}
			}
			boxes, texts = append(boxes, box), append(texts, mark.Text)
		}
		for _, point := range points {
			if !inside(point) {
				assert.Failf(t, "a shape is off the picture", "%s: %v", name, point)
				break
			}
		}
	}
	return texts
}
