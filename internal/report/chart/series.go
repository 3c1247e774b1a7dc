package chart

import (
	"math"
	"slices"

	"longhaul/internal/report/canvas"
	"longhaul/internal/stats"
)

// Style is how a series is drawn.
type Style int

// The styles.
const (
	Line Style = iota
	Dashed
	Dots
	Bars
	// Band fills from each point's Y up to its Top.
	Band
	moment
)

// Point has a Y of NaN where nothing was measured.
type Point struct{ X, Y, Top float64 }

// Series has its points in the order of X, unless it is Dots. Without a Name it has no key.
type Series struct {
	Name   string
	Color  canvas.Color
	Style  Style
	Points []Point
	// Joined keeps a line whole however unevenly its points are spaced.
	Joined bool
}

const bandOpacity = 0.2

func (s Series) key() Key {
	if s.Style == Band {
		return Key{s.Name, canvas.Fade(s.Color, 1.5*bandOpacity), Band}
	}
	return Key{s.Name, s.Color, s.Style}
}

// Spacing is the usual distance between ascending places, or 0 for fewer than two.
func Spacing(places []float64) float64 {
	if len(places) < 2 {
		return 0
	}
	steps := make([]float64, len(places)-1)
	for i := range steps {
		steps[i] = places[i+1] - places[i]
	}
	return stats.Median(steps)
}

func spacing(points []Point) float64 {
	places := make([]float64, len(points))
	for i, point := range points {
		places[i] = point.X
	}
	return Spacing(places)
}

// missed is how many usual spacings make a gap.
const missed = 2.5

func (s Series) measured() []Point {
	return slices.DeleteFunc(slices.Clone(s.Points), func(point Point) bool { return math.IsNaN(point.Y + point.Top) })
}

// Overdue is the X from which every series has missed its turns. It is infinite while one is too short to have a rhythm.
func Overdue(all []Series) float64 {
	latest := math.Inf(-1)
	for _, series := range all {
		points := series.measured()
		if len(points) < 3 {
			return math.Inf(1)
		}
		latest = max(latest, points[len(points)-1].X+missed*spacing(points))
	}
	return latest
}

// runs cuts a series where points are missing, so that no line crosses a gap.
func runs(points []Point, joined bool) [][]Point {
	var runs [][]Point
	longest, start := missed*spacing(points), 0
	for i := 1; i <= len(points); i++ {
		if i == len(points) || !joined && points[i].X-points[i-1].X > longest {
			runs, start = append(runs, points[start:i]), i
		}
	}
	return runs
}

func (s Series) draw(p *canvas.Picture, x, y scale) {
	points := s.measured()
	place := func(run []Point) []canvas.Point {
		placed := make([]canvas.Point, len(run))
		for i, point := range run {
			placed[i] = canvas.Point{X: x.at(point.X), Y: y.at(point.Y)}
		}
		return placed
	}
	sparse := float64(len(points)) < (x.end-x.start)/14
	switch s.Style {
	case Dots:
		dots := canvas.Dots{Points: place(points), Radius: 2.2, Color: canvas.Fade(s.Color, 0.85)}
		if len(points) > 100 {
			dots.Radius, dots.Color = 0.95, canvas.Fade(s.Color, 0.75)
		}
		p.Add(dots)
	case Bars:
		width := min(max(0.8*spacing(points)/(x.high-x.low)*(x.end-x.start), 0.8), 10)
		for _, top := range place(points) {
			if base := y.at(0); top.Y < base {
				p.Fill(canvas.Box{X: min(top.X-width/2, x.end-width), Y: top.Y, W: width, H: base - top.Y}, canvas.Fade(s.Color, 0.85))
			}
		}
	case Band:
		for _, run := range runs(points, s.Joined) {
			outline := place(run)
			for _, point := range slices.Backward(run) {
				outline = append(outline, canvas.Point{X: x.at(point.X), Y: y.at(point.Top)})
			}
			p.Add(canvas.Shape{Points: outline, Fill: canvas.Fade(s.Color, bandOpacity)})
		}
	default:
		for _, run := range runs(points, s.Joined) {
			line := canvas.Shape{Points: place(run), Stroke: s.Color, Width: 1.3, Dashed: s.Style == Dashed, Tip: s.Name}
			if len(points) > 200 {
				line.Width = 0.8
			}
			p.Add(line)
			if len(run) == 1 || sparse && s.Style == Line {
				p.Add(canvas.Dots{Points: line.Points, Radius: 1.35 * line.Width, Color: s.Color})
			}
		}
	}
}
