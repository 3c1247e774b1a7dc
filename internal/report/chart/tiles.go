package chart

import (
	"cmp"
	"math"

	"longhaul/internal/report/canvas"
)

// Tiles are single values in large type, side by side.
type Tiles []Tile

// Tile is grey if its Tone is, and plain without one.
type Tile struct {
	Name, Value string
	Tone        canvas.Color
}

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
		back, font := Wash, large
		if tile.Tone.A > 0 {
			back = canvas.Mix(Paper, tile.Tone, 0.13)
		}
		if tile.Tone == Grey {
			back, font = canvas.Mix(Paper, Grey, 0.3), large.In(Muted)
		}
		p.Fill(canvas.Box{X: x, Y: y, W: w, H: h}, back)
		p.Fill(canvas.Box{X: x, Y: y, W: 2, H: h}, cmp.Or(tile.Tone, Blue))
		p.Text(x+padding, y+14.5, font.Fit(tile.Value, room), font, canvas.Left)
		p.Paragraph(x+padding, y+25, room, tile.Name, small)
	}
	return p
}
