package document

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"longhaul/internal/report/canvas"
	"longhaul/internal/report/chart"
)

var (
	//go:embed document.html
	markup string
	//go:embed style.css
	style string
)

// Style is the style sheet of figures and tables, which the live page shares.
func Style() template.CSS { return template.CSS(canvas.FontFaces() + style) }

// htmlWidth is the width at which a report's figures are laid out. The browser scales them to the page.
const htmlWidth = 600

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"show": Block.html,
		"css":  canvas.CSS,
		"tint": chart.Tint,
	}).Parse(markup))
})

func render(name string, data any) template.HTML {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates and their data are the program's own
	}
	return template.HTML(out.String())
}

// HTML is one file that fetches nothing and runs no script.
func (d Document) HTML() []byte {
	page := struct {
		Document
		Style   template.CSS
		LogoURL template.URL
		Parts   []Heading
	}{Document: d, Style: Style()}
	if d.Logo != nil {
		page.LogoURL = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(d.Logo.PNG))
	}
	for _, block := range d.Blocks {
		if heading, is := block.(Heading); is && heading.Level == 0 {
			page.Parts = append(page.Parts, heading)
		}
	}
	return []byte(render("document", page))
}

// HTML lays a chart out for a width in points. A table stays a table.
func (f Figure) HTML(width float64) template.HTML {
	shown := struct {
		Figure
		Table *chart.Table
		SVG   template.HTML
	}{Figure: f}
	if table, is := f.Chart.(chart.Table); is {
		shown.Table = &table
	} else {
		shown.SVG = template.HTML(f.drawing(width).SVG(f.Title))
	}
	return render("figure", shown)
}

func (h Heading) html() template.HTML    { return render("heading", h) }
func (p Paragraph) html() template.HTML  { return render("paragraph", p) }
func (a Aside) html() template.HTML      { return render("aside", a) }
func (l List) html() template.HTML       { return render("list", l) }
func (c Code) html() template.HTML       { return render("code", c) }
func (s Signatures) html() template.HTML { return render("signatures", s) }
func (f Figure) html() template.HTML     { return f.HTML(htmlWidth) }

func (p Pair) html() template.HTML {
	return render("pair", p[0].HTML(htmlWidth/2-10)+p[1].HTML(htmlWidth/2-10))
}

func (f Finding) html() template.HTML {
	return render("finding", struct {
		Finding
		Drawn template.HTML
	}{f, f.Figure.HTML(findingShare * htmlWidth)})
}
