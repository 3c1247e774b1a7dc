package canvas

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is Liberation Sans, whose widths are Arial's, so a browser lays SVG out as it was measured.
type Font struct {
	Size  float64
	Bold  bool
	Color Color
}

// In is the same font in another colour.
func (f Font) In(color Color) Font { f.Color = color; return f }

// Strong is the same font in bold.
func (f Font) Strong() Font { f.Bold = true; return f }

// Leading is the distance between lines.
func (f Font) Leading() float64 { return 1.36 * f.Size }

// typeface has the widths, in ems, of Latin, Greek, Cyrillic, arrows and signs. A letter that it lacks has none.
type typeface struct {
	outlines *sfnt.Font
	widths   [0x2300]float32
}

var (
	regular = sync.OnceValue(func() *typeface { return parse(liberationsansregular.TTF) })
	bold    = sync.OnceValue(func() *typeface { return parse(liberationsansbold.TTF) })
)

func parse(file []byte) *typeface {
	outlines, err := sfnt.Parse(file)
	if err != nil {
		panic(err) // the file is part of the binary
	}
	face, buffer := &typeface{outlines: outlines}, &sfnt.Buffer{}
	for letter := ' '; int(letter) < len(face.widths); letter++ {
		if glyph, _ := outlines.GlyphIndex(buffer, letter); glyph != 0 {
			advance, _ := outlines.GlyphAdvance(buffer, glyph, fixed.I(1000), font.HintingNone)
			face.widths[letter] = float32(advance) / 64 / 1000
		}
	}
	return face
}

func (f Font) typeface() *typeface {
	if f.Bold {
		return bold()
	}
	return regular()
}

func (t *typeface) has(letter rune) bool { return int(letter) < len(t.widths) && t.widths[letter] > 0 }

// printable is text for PDF and PNG, which have no other font to turn to.
func (f Font) printable(text string) string {
	return strings.Map(func(letter rune) rune {
		if f.typeface().has(letter) {
			return letter
		}
		if letter == '⇄' {
			return '↔'
		}
		return '?'
	}, text)
}

// Width allows a whole em for a letter that the font lacks.
func (f Font) Width(text string) float64 {
	face, ems := f.typeface(), float32(0)
	for _, letter := range text {
		if face.has(letter) {
			ems += face.widths[letter]
		} else {
			ems++
		}
	}
	return float64(ems) * f.Size
}

// Widest is the width of the widest text.
func (f Font) Widest(texts ...string) float64 {
	widest := 0.0
	for _, text := range texts {
		widest = max(widest, f.Width(text))
	}
	return widest
}

// slack keeps a rounding error from breaking text that was measured to fit.
const slack = 0.01

// Fit shortens text in its middle, since names tend to differ at their ends.
func (f Font) Fit(text string, width float64) string {
	letters := []rune(text)
	for keep := min(len(letters)-1, int(4*width/f.Size)); keep >= 0 && f.Width(text) > width+slack; keep-- {
		text = string(letters[:(keep+1)/2]) + "…" + string(letters[len(letters)-keep/2:])
	}
	return text
}

// words keeps a unit with its number and an arrow with its ends, where a line can hold them.
func (f Font) words(text string, width float64) (words []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' }) {
		if last := len(words) - 1; last >= 0 && belongTogether(words[last], word) && f.Width(words[last]+" "+word) <= width {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	return words
}

func belongTogether(first, second string) bool {
	end, _ := utf8.DecodeLastRuneInString(first)
	unit := strings.TrimRight(second, ".,;:)")
	isUnit := strings.HasSuffix(unit, "/s") || strings.HasSuffix(unit, "B") || slices.Contains([]string{"%", "ms", "s", "min", "h", "d"}, unit)
	return strings.ContainsRune("→↔⇄", end) || strings.Trim(second, "→↔⇄") == "" || unicode.IsDigit(end) && isUnit
}

// Wrap breaks text at spaces and line ends, and inside a word that is longer than a line.
func (f Font) Wrap(text string, width float64) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for _, word := range f.words(paragraph, width) {
			if line != "" && f.Width(line+" "+word) <= width+slack {
				line += " " + word
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			line = ""
			for _, letter := range word {
				if line != "" && f.Width(line+string(letter)) > width+slack {
					lines, line = append(lines, line), ""
				}
				line += string(letter)
			}
		}
		lines = append(lines, line)
	}
	return lines
}
