package canvas

import (
	"bytes"
	"fmt"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
)

// Page is a picture with the entries that it adds to a PDF's outline.
type Page struct {
	Picture
	Bookmarks []Bookmark
}

// Bookmark is an entry of the outline. The top level is 0.
type Bookmark struct {
	Text  string
	Level int
	Y     float64
}

// Book is what a PDF holds.
type Book struct {
	Title, Author, Language string
	Made                    time.Time
	Pages                   []Page
}

// PDF embeds the letters that it uses, and its text can be searched and copied.
func (b Book) PDF() ([]byte, error) {
	pdf := &pdfFile{Fpdf: fpdf.New("P", "pt", "A4", ""), opacity: 255}
	pdf.SetTitle(b.Title, true)
	pdf.SetAuthor(b.Author, true)
	pdf.SetCreator("Longhaul", false)
	pdf.SetLang(b.Language)
	pdf.SetCreationDate(b.Made)
	pdf.SetModificationDate(b.Made)
	pdf.SetAutoPageBreak(false, 0)
	// fpdf writes into the font that it is given, and others are reading ours.
	pdf.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF))
	pdf.AddUTF8FontFromBytes("sans", "B", bytes.Clone(liberationsansbold.TTF))
	pdf.SetFont("sans", "", 10)
	pdf.SetLineJoinStyle("round")
	for _, page := range b.Pages {
		pdf.AddPageFormat("P", fpdf.SizeType{Wd: page.W, Ht: page.H})
		for _, entry := range page.Bookmarks {
			pdf.Bookmark(Font{}.printable(entry.Text), entry.Level, entry.Y)
		}
		for _, mark := range page.Marks {
			pdf.draw(mark, page.H)
		}
		pdf.fade(Color{A: 255})
	}
	var file bytes.Buffer
	err := pdf.Output(&file)
	return file.Bytes(), err
}

type pdfFile struct {
	*fpdf.Fpdf
	opacity uint8
}

func (pdf *pdfFile) fade(c Color) {
	if c.A != pdf.opacity {
		pdf.opacity = c.A
		pdf.SetAlpha(float64(c.A)/255, "Normal")
	}
}

func (pdf *pdfFile) pen(c Color, width float64) {
	pdf.fade(c)
	pdf.SetDrawColor(int(c.R), int(c.G), int(c.B))
	pdf.SetLineWidth(width)
}

func (pdf *pdfFile) brush(c Color) {
	pdf.fade(c)
	pdf.SetFillColor(int(c.R), int(c.G), int(c.B))
}

func (pdf *pdfFile) draw(mark Mark, height float64) {
	switch mark := mark.(type) {
	case Shape:
		pdf.shape(mark, height)
	case Dots:
		// A line of no length with round ends is a disc, in a tenth of the bytes of four curves.
		pdf.pen(mark.Color, 2*mark.Radius)
		dots := []byte("1 J ")
		for _, point := range mark.Points {
			dots = fmt.Appendf(dots, "%.1[1]f %.1[2]f m %.1[1]f %.1[2]f l ", point.X, height-point.Y)
		}
		pdf.RawWriteStr(string(dots) + "S 0 J")
	case Label:
		c := mark.Font.Color
		pdf.brush(c)
		pdf.SetTextColor(int(c.R), int(c.G), int(c.B))
		pdf.SetFont("sans", map[bool]string{true: "B"}[mark.Font.Bold], mark.Font.Size)
		if mark.Upright {
			pdf.TransformBegin()
			defer pdf.TransformEnd()
			pdf.TransformRotate(90, mark.At.X, mark.At.Y)
		}
		pdf.Text(mark.left(), mark.baseline(), mark.Font.printable(mark.Text))
	case Image:
		name, options := fmt.Sprint("image", len(mark.PNG)), fpdf.ImageOptions{ImageType: "PNG"}
		pdf.fade(Color{A: 255})
		pdf.RegisterImageOptionsReader(name, options, bytes.NewReader(mark.PNG))
		pdf.ImageOptions(name, mark.Box.X, mark.Box.Y, mark.Box.W, mark.Box.H, false, options, 0, "")
	}
}

func (pdf *pdfFile) shape(s Shape, height float64) {
	var outline []byte
	for i, point := range s.Points {
		outline = fmt.Appendf(outline, "%.2f %.2f %c ", point.X, height-point.Y, "ml"[min(i, 1)])
	}
	if s.Fill.A > 0 {
		outline = append(outline, "h "...)
		pdf.brush(s.Fill)
		pdf.RawWriteStr(string(outline) + "f")
	}
	if s.Stroke.A > 0 {
		pdf.pen(s.Stroke, s.Width)
		pdf.RawWriteStr(map[bool]string{true: "[3 2] 0 d "}[s.Dashed] + string(outline) + "S [] 0 d")
	}
}
