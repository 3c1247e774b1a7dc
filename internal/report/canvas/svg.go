package canvas

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// SVG is a whole file, and can also stand inside HTML. The title is for screen readers.
func (p Picture) SVG(title string) []byte {
	out := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0fpt" height="%.0fpt" viewBox="0 0 %.1f %.1f" role="img" aria-label="%s" `+
		`font-family="Embedded,Liberation Sans,Arial,Helvetica,sans-serif" text-rendering="geometricPrecision" stroke-linejoin="round">`, p.W, p.H, p.W, p.H, escaped(title))
	for _, mark := range p.Marks {
		switch mark := mark.(type) {
		case Shape:
			out = mark.appendSVG(out)
		case Dots:
			out = fmt.Appendf(out, `<path%s stroke-width="%.1f" stroke-linecap="round" d="`, paint("stroke", mark.Color), 2*mark.Radius)
			for _, point := range mark.Points {
				out = append(appendPoint(out, 'M', point), "h0"...)
			}
			out = append(out, `"/>`...)
		case Label:
			out = mark.appendSVG(out)
		}
	}
	return append(out, "</svg>\n"...)
}

func (s Shape) appendSVG(out []byte) []byte {
	if s.Link != "" {
		out = fmt.Appendf(out, `<a href="%s">`, escaped(s.Link))
	}
	out = append(out, "<path"+paint("fill", s.Fill)...)
	if s.Stroke.A > 0 {
		out = fmt.Appendf(out, `%s stroke-width="%g"`, paint("stroke", s.Stroke), s.Width)
	}
	if s.Dashed {
		out = append(out, ` stroke-dasharray="3 2"`...)
	}
	out = append(out, ` d="`...)
	for i, point := range s.Points {
		out = appendPoint(out, "ML"[min(i, 1)], point)
	}
	if s.Fill.A > 0 {
		out = append(out, 'z')
	}
	if s.Tip == "" {
		out = append(out, `"/>`...)
	} else {
		out = fmt.Appendf(out, `"><title>%s</title></path>`, escaped(s.Tip))
	}
	if s.Link != "" {
		out = append(out, "</a>"...)
	}
	return out
}

func (l Label) appendSVG(out []byte) []byte {
	style := map[Align]string{Centre: ` text-anchor="middle"`, Right: ` text-anchor="end"`}[l.Align]
	if l.Upright {
		style += fmt.Sprintf(` transform="rotate(-90 %.1f %.1f)"`, l.At.X, l.At.Y)
	}
	if l.Font.Bold {
		style += ` font-weight="bold"`
	}
	// The stated length keeps a label in its place where the viewer has only a wider font.
	return fmt.Appendf(out, `<text x="%.1f" y="%.1f" font-size="%g" textLength="%.1f" lengthAdjust="spacingAndGlyphs"%s%s>%s</text>`,
		l.At.X, l.baseline(), l.Font.Size, l.Font.Width(l.Text), paint("fill", l.Font.Color), style, escaped(l.Text))
}

func appendPoint(out []byte, command byte, point Point) []byte {
	out = strconv.AppendFloat(append(out, command), math.Round(point.X*10)/10, 'f', -1, 64)
	return strconv.AppendFloat(append(out, ' '), math.Round(point.Y*10)/10, 'f', -1, 64)
}

// CSS is a colour as style sheets write it, without its opacity.
func CSS(c Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func paint(attribute string, c Color) string {
	switch c.A {
	case 0:
		return " " + attribute + `="none"`
	case 255:
		return " " + attribute + `="` + CSS(c) + `"`
	}
	return fmt.Sprintf(` %s="%s" %[1]s-opacity="%.2[3]f"`, attribute, CSS(c), float64(c.A)/255)
}

func escaped(text string) string {
	var out bytes.Buffer
	_ = xml.EscapeText(&out, []byte(strings.ToValidUTF8(text, "?"))) // a bytes.Buffer cannot fail
	return out.String()
}
