package chart

import "longhaul/internal/report/canvas"

// Timeline shows the state of several things over time.
type Timeline struct {
	X     Axis
	Lanes []Lane
}

// Lane is one thing's states. Later spans cover earlier ones, and time with none is grey.
type Lane struct {
	Name  string
	Spans []Span
}

// Draw implements Chart.
func (t Timeline) Draw(width float64) canvas.Picture {
	left := 0.0
	for _, lane := range t.Lanes {
		left = max(left, min(small.Width(lane.Name), width/3)+6)
	}
	x := t.X.scale(0, 0, int((width-left)/46))
	x.start, x.end = left, width-4
	height := min(max(90/float64(len(t.Lanes)), 10), 18)
	p := canvas.Picture{W: width}
	var keys []Key
	for _, lane := range t.Lanes {
		p.Text(left-6, p.H+height/2-1, small.Fit(lane.Name, left-6), small.In(Ink), canvas.Right)
		p.Fill(canvas.Box{X: left, Y: p.H, W: x.end - left, H: height - 2}, Tint(Grey))
		for _, span := range lane.Spans {
			from := min(x.at(span.From), x.end-1)
			shape := canvas.Rectangle(canvas.Box{X: from, Y: p.H, W: max(x.at(span.To)-from, 1), H: height - 2}, span.Color)
			shape.Tip = span.Tip
			p.Add(shape)
			keys = append(keys, Key{span.Name, span.Color, Bars})
		}
		p.H += height
	}
	x.drawBelow(&p)
	p.Append(legend(keys, left, width))
	return p
}
