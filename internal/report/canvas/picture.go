// Package canvas holds a drawing as a list of marks, and writes it as SVG, PNG
// or PDF. Lengths are points, from the top left corner.
package canvas

import "image/color"

// Color is not premultiplied. Its zero value draws nothing.
type Color = color.NRGBA

// RGB is the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Fade gives a colour an opacity from 0 to 1.
func Fade(c Color, opacity float64) Color {
	c.A = uint8(255 * opacity)
	return c
}

// Mix goes from one colour at 0 to another at 1.
func Mix(from, to Color, part float64) Color {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + part*(float64(b)-float64(a)) + 0.5) }
	return Color{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}

// Point is a place on a picture.
type Point struct{ X, Y float64 }

// Box is a rectangle.
type Box struct{ X, Y, W, H float64 }

// Right is the box's right edge.
func (b Box) Right() float64 { return b.X + b.W }

// Bottom is the box's lower edge.
func (b Box) Bottom() float64 { return b.Y + b.H }

// Picture is drawn in the order of its marks.
type Picture struct {
	W, H  float64
	Marks []Mark
}

// Mark is a Shape, Dots, a Label or an Image.
type Mark interface{ moved(by Point) Mark }

// Shape is a filled polygon if it has a Fill, and otherwise an open line.
type Shape struct {
	Points       []Point
	Fill, Stroke Color
	Width        float64
	Dashed       bool
	// Tip shows when the pointer rests on the shape, and Link is followed on a click. Both are for SVG.
	Tip, Link string
}

// Dots are discs of one size and colour.
type Dots struct {
	Points []Point
	Radius float64
	Color  Color
}

// Align is the part of a label's width that lies left of its point.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Label is one line of text, centred on At.Y.
type Label struct {
	At    Point
	Text  string
	Font  Font
	Align Align
	// Upright turns the label about At, to read upwards.
	Upright bool
}

// Box is the room that the label's letters take.
func (l Label) Box() Box {
	width := l.Font.Width(l.Text)
	if l.Upright {
		return Box{l.At.X - l.Font.Size/2, l.At.Y - width*float64(1-l.Align), l.Font.Size, width}
	}
	return Box{l.left(), l.At.Y - l.Font.Size/2, width, l.Font.Size}
}

func (l Label) left() float64 { return l.At.X - l.Font.Width(l.Text)*float64(l.Align) }

func (l Label) baseline() float64 { return l.At.Y + 0.34*l.Font.Size }

// Image is a PNG file, for PDF.
type Image struct {
	Box Box
	PNG []byte
}

// Add draws marks over the others.
func (p *Picture) Add(marks ...Mark) { p.Marks = append(p.Marks, marks...) }

// Rectangle is the shape that fills a box.
func Rectangle(b Box, fill Color) Shape {
	return Shape{Points: []Point{{b.X, b.Y}, {b.Right(), b.Y}, {b.Right(), b.Bottom()}, {b.X, b.Bottom()}}, Fill: fill}
}

// Fill paints a box.
func (p *Picture) Fill(b Box, fill Color) { p.Add(Rectangle(b, fill)) }

// Line draws a straight line.
func (p *Picture) Line(x1, y1, x2, y2 float64, stroke Color, width float64) {
	p.Add(Shape{Points: []Point{{x1, y1}, {x2, y2}}, Stroke: stroke, Width: width})
}

// Text writes one line, centred on y.
func (p *Picture) Text(x, y float64, text string, font Font, align Align) {
	if text != "" {
		p.Add(Label{At: Point{x, y}, Text: text, Font: font, Align: align})
	}
}

// Paragraph writes wrapped text from y downwards, and gives its height.
func (p *Picture) Paragraph(x, y, width float64, text string, font Font) float64 {
	lines := font.Wrap(text, width)
	for i, line := range lines {
		p.Text(x, y+(float64(i)+0.5)*font.Leading(), line, font, Left)
	}
	return float64(len(lines)) * font.Leading()
}

// Place draws another picture with its corner at x, y.
func (p *Picture) Place(x, y float64, other Picture) {
	for _, mark := range other.Marks {
		p.Add(mark.moved(Point{x, y}))
	}
}

// Append draws another picture below this one, which grows.
func (p *Picture) Append(other Picture) {
	p.Place(0, p.H, other)
	p.H += other.H
}

func moved(points []Point, by Point) []Point {
	shifted := make([]Point, len(points))
	for i, point := range points {
		shifted[i] = Point{point.X + by.X, point.Y + by.Y}
	}
	return shifted
}

func (s Shape) moved(by Point) Mark { s.Points = moved(s.Points, by); return s }
func (d Dots) moved(by Point) Mark  { d.Points = moved(d.Points, by); return d }
func (l Label) moved(by Point) Mark { l.At = Point{l.At.X + by.X, l.At.Y + by.Y}; return l }
func (i Image) moved(by Point) Mark { i.Box.X, i.Box.Y = i.Box.X+by.X, i.Box.Y+by.Y; return i }
