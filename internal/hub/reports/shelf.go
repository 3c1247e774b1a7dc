package reports

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"longhaul/internal/home"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
	"longhaul/internal/site"
)

// shelf is the folder of issued reports. Its files are the only record, so they survive the loss of the hub's other state.
type shelf string

// The endings of a report's files. A report is issued once its PDF is there.
const (
	pdf      = ".pdf"
	html     = ".html"
	unmailed = ".unmailed"
)

func (s shelf) file(name, ending string) string { return filepath.Join(string(s), name+ending) }

func (s shelf) has(name, ending string) bool {
	_, err := os.Stat(s.file(name, ending))
	return err == nil
}

// put writes a file that nobody is meant to write again.
func (s shelf) put(name, ending string, content []byte) error {
	if err := home.Write(s.file(name, ending), content); err != nil {
		return err
	}
	return os.Chmod(s.file(name, ending), 0o400)
}

// index is a page that lists the issued reports, the latest first.
func (s shelf) index(of *site.Site) []byte {
	scene := figure.Scene{Site: of}
	scene.View.Voice = figure.Voice(of, "")
	say := func(name string) string { return scene.View.Voice.Say("issued."+name, nil) }
	table := chart.Table{Columns: []chart.Column{{Title: say("period")}, {Title: say("issued")}, {}, {}}}
	files, _ := os.ReadDir(string(s)) // there is no folder before the first report
	for _, file := range slices.Backward(files) {
		name, is := strings.CutSuffix(file.Name(), pdf)
		if info, err := file.Info(); is && err == nil {
			cells := table.Add(name, info.ModTime().In(of.Zone()).Format("2006-01-02 15:04"), "PDF", "HTML")
			cells[2].Link, cells[3].Link = name+pdf, name+html
		}
	}
	page := document.Document{
		Title: say("title"), Subtitle: say("kept"), Institution: of.Reports.Institution, Warning: scene.Warning(), Language: scene.View.Voice.Language,
		Blocks: []document.Block{document.Figure{Chart: table}},
	}
	if len(table.Rows) == 0 {
		page.Blocks = []document.Block{document.Paragraph(say("none"))}
	}
	return page.HTML()
}

func (s shelf) serve(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	if ending := filepath.Ext(name); ending != pdf && ending != html {
		http.NotFound(w, r)
		return nil
	}
	http.ServeFileFS(w, r, os.DirFS(string(s)), name)
	return nil
}
