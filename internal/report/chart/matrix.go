package chart

import (
	"math"

	"longhaul/internal/report/canvas"
)

// Matrix is a grid of coloured squares, with row and column labels.
type Matrix struct {
	// Across and Down say what the columns and the rows are.
	Across, Down  string
	Rows, Columns []string
	// Squares are by row and column. One that is absent stays blank.
	Squares map[[2]int]Square
	Keys    []Key
}

// Square shows its Text if every square's fits.
type Square struct {
	Text, Tip, Link string
	Color           canvas.Color
	// Chosen frames it in red.
	Chosen bool
}

// Heat is the colour of a value from 0 to 1: pale to dark blue, which reads in grey too.
func Heat(part float64) canvas.Color {
	stops := []canvas.Color{canvas.RGB(0xfdf3c4), canvas.RGB(0x9ad4bb), canvas.RGB(0x3a9bc4), canvas.RGB(0x1c3f8f)}
	place := min(max(part, 0), 0.9999) * float64(len(stops)-1)
	return canvas.Mix(stops[int(place)], stops[int(place)+1], place-math.Floor(place))
}

// HeatKeys explain Heat for values from zero to most.
func HeatKeys(u Unit, most float64) []Key {
	var keys []Key
	for _, part := range []float64{0, 0.25, 0.5, 0.75, 1} {
		keys = append(keys, Key{u.Format(part * most), Heat(part), Bars})
	}
	return keys
}

// Draw implements Chart.
func (m Matrix) Draw(width float64) canvas.Picture {
	left := min(small.Widest(m.Rows...), width/4) + 6
	w := min((width-left)/float64(len(m.Columns)), 210)
	h := min(max(170/float64(len(m.Rows)), 9), 26)
	if len(m.Rows) > 120 {
		h = 3
	}
	var texts []string
	for _, square := range m.Squares {
		texts = append(texts, square.Text)
	}
	widest := plain.Widest(texts...)
	worded := widest > 0 && widest <= w-3
	if worded {
		h = max(h, 14)
	}
	p := canvas.Picture{W: width}
	if caption := m.Down + " ↓ · " + m.Across + " →"; m.Down != "" {
		p.Text(0, 4.5, small.Fit(caption, width), small, canvas.Left)
		p.H = 12
	}
	m.drawColumns(&p, left, w)
	gap := min(w/10, h/10, 1.5)
	for r, name := range m.Rows {
		if r%int(math.Ceil(9/h)) == 0 {
			p.Text(left-6, p.H+h/2, small.Fit(name, left-6), small, canvas.Right)
		}
		p.Fill(canvas.Box{X: left, Y: p.H, W: w*float64(len(m.Columns)) - gap, H: h - gap}, Wash)
		for c := range m.Columns {
			if square, present := m.Squares[[2]int{r, c}]; present {
				box := canvas.Box{X: left + float64(c)*w, Y: p.H, W: w - gap, H: h - gap}
				shape := canvas.Rectangle(box, square.Color)
				shape.Tip, shape.Link = square.Tip, square.Link
				if square.Chosen {
					shape.Stroke, shape.Width = Red, 1.5
				}
				p.Add(shape)
				if worded {
					p.Text(box.X+box.W/2, box.Y+box.H/2, square.Text, plain.In(inkOn(square.Color)), canvas.Centre)
				}
			}
		}
		p.H += h
	}
	p.H += 3
	p.Append(legend(m.Keys, left, width))
	return p
}

// drawColumns turns names that are too wide upright. Of short labels, such as hours and dates, it leaves some out.
func (m Matrix) drawColumns(p *canvas.Picture, left, w float64) {
	widest := min(small.Widest(m.Columns...), 90)
	upright := small.Widest(m.Columns...) > w-3 && widest > 26
	room, height := widest+3, small.Size
	if upright {
		room, height = small.Size+1, widest
	}
	for c := 0; c < len(m.Columns); c += int(math.Ceil(room / w)) {
		label := canvas.Label{At: canvas.Point{X: left + (float64(c)+0.5)*w, Y: p.H + height/2 + 1}, Text: m.Columns[c], Font: small, Align: canvas.Centre}
		if upright {
			label.At.Y, label.Align, label.Upright, label.Text = p.H+height+1, canvas.Left, true, small.Fit(label.Text, widest)
		}
		if label.Box().Right() <= p.W {
			p.Add(label)
		}
	}
	p.H += height + 5
}
