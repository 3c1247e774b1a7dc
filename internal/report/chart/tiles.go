package chart

import (
	"math"

	"longhaul/internal/report/canvas"
)

// Tiles are single values in large type, side by side.
type Tiles []Tile

// Tile is a value, and what it is.
type Tile struct{ Name, Value string }

// Draw implements Chart.
func (tiles Tiles) Draw(width float64) canvas.Picture {
	const gap, padding = 6.0, 8.0
	most := max(int((width+gap)/92), 1)
	lines := math.Ceil(float64(len(tiles)) / float64(most))
	across := int(math.Ceil(float64(len(tiles)) / lines))
	w := (width+gap)/float64(across) - gap
	room, large, nameLines := w-2*padding, canvas.Font{Size: 15, Bold: true, Color: Ink}, 0
	for _, tile := range tiles {
		large.Size = max(min(large.Size, math.Floor(large.Size*room/large.Width(tile.Value))), 8)
		nameLines = max(nameLines, len(small.Wrap(tile.Name, room)))
	}
	h := 31 + float64(nameLines)*small.Leading()
	p := canvas.Picture{W: width, H: lines*(h+gap) - gap}
	for i, tile := range tiles {
		x, y := float64(i%across)*(w+gap), float64(i/across)*(h+gap)
		p.Fill(canvas.Box{X: x, Y: y, W: w, H: h}, Wash)
		p.Fill(canvas.Box{X: x, Y: y, W: 2, H: h}, Blue)
		p.Text(x+padding, y+14.5, large.Fit(tile.Value, room), large, canvas.Left)
		p.Paragraph(x+padding, y+25, room, tile.Name, small)
	}
	return p
}
