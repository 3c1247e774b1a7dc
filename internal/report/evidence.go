package report

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// Bounds that keep an archive small enough for a ticket.
const (
	maxOutputs = 200 // of each tool and direction
	maxChanges = 10
)

// archive is the evidence of one path while it is gathered.
type archive struct {
	*chapter
	zip *zip.Writer
	// commands has the latest command line of each tool and direction.
	commands map[string]string
	outputs  int
}

// Evidence writes a ZIP archive about the request's one path, for a provider's ticket. Its times are in UTC.
func Evidence(ctx context.Context, request Request, out io.Writer) error {
	path, err := request.onePath()
	if err != nil {
		return err
	}
	w, err := newWriter(ctx, request)
	if err != nil {
		return err
	}
	w.voice.Zone = time.UTC
	a := &archive{zip: zip.NewWriter(out), commands: map[string]string{}}
	if a.chapter, err = w.digest(ctx, path); err != nil {
		return err
	}
	for _, add := range []func(context.Context) error{a.addOutputs, a.addRoutes, a.addRows} {
		if err := add(ctx); err != nil {
			return err
		}
	}
	return errors.Join(a.addFigures(), a.addText("summary.txt", a.summary()), a.addText("commands.txt", a.repeat()), a.zip.Close())
}

func (a *archive) add(name string, content []byte) error {
	if a.Site.Synthetic {
		name = "synthetic/" + name
	}
	file, err := a.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: a.Now})
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}

func (a *archive) addText(name string, paragraphs []string) error {
	paragraphs = slices.DeleteFunc(append([]string{a.shown.Warning()}, paragraphs...), func(text string) bool { return text == "" })
	return a.add(name, []byte(strings.Join(paragraphs, "\n\n")+"\n"))
}

// plain gives the words and tables among blocks as text.
func plain(blocks ...document.Block) (paragraphs []string) {
	for _, block := range blocks {
		switch block := block.(type) {
		case document.Heading:
			paragraphs = append(paragraphs, strings.ToUpper(block.Text))
		case document.Paragraph:
			paragraphs = append(paragraphs, string(block))
		case document.Aside:
			paragraphs = append(paragraphs, string(block))
		case document.Figure:
			if table, is := block.Chart.(chart.Table); is {
				paragraphs = append(paragraphs, strings.TrimSpace(block.Title+"\n"+aligned(table)))
			}
		}
	}
	return paragraphs
}

func aligned(table chart.Table) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		line[i] = column.Title
	}
	fmt.Fprintln(columns, strings.Join(line, "\t"))
	for _, cells := range table.Rows {
		for i, cell := range cells {
			line[i] = cell.Text
		}
		fmt.Fprintln(columns, strings.Join(line, "\t"))
	}
	_ = columns.Flush() // a strings.Builder cannot fail
	return text.String()
}

func (a *archive) summary() []string {
	head := a.tell("evidence", row.Figures{
		"path": a.Name(), "period": a.period(a.Period), "institution": a.Site.Reports.Institution, "zone": a.Site.Zone().String(),
		"near": a.Near.Name, "near_host": a.Near.Host(a.Family), "far": a.Far.Name, "far_host": a.Far.Host(a.Family),
	})
	events := a.eventTable("events", a.EventsOf(row.Incident, row.Shift, row.RouteChange, row.RouteFinding, row.Maintenance))
	return slices.Concat([]string{head}, plain(slices.Concat([]document.Block{a.section("events")}, events, a.throughput(), a.delay(), a.gaps())...),
		[]string{a.tell("evidence_files", row.Figures{"outputs": a.outputs, "most": maxOutputs})})
}

func (a *archive) addFigures() error {
	var leads []*digest.Series
	for _, d := range a.Directions() {
		if lead := a.Lead(d.Direction); lead != nil {
			leads = append(leads, lead)
		}
	}
	add := func(name, title string, plot chart.Plot) error {
		if len(plot.Series) == 0 || len(plot.Series[0].Points) == 0 {
			return nil
		}
		plot.Height = 180
		image, err := a.shown.Figure(a.Name()+": "+a.say(title), "", plot).Sheet(640, a.period(a.Period)).PNG(2)
		return errors.Join(err, a.add(name, image))
	}
	return errors.Join(add("throughput.png", "throughput", a.ratePlot(leads...)), add("round-trip.png", "smoke_plot", a.smokePlot()))
}

func (a *archive) filter(d site.Direction) store.Filter {
	return store.Filter{From: a.From, To: a.To, Direction: d.Direction}
}

func (a *archive) addRows(ctx context.Context) error {
	for name, fields := range map[string]string{
		"throughput": `"status", "bps", "retransmits", "streams", "congestion", "idle_rtt_median_ms", "loaded_rtt_median_ms", "limit"`,
		"latency":    `"status", "sent", "received", "rtt_min_ms", "rtt_median_ms", "rtt_max_ms", "loaded"`,
	} {
		var statements []string
		for _, d := range a.Directions() {
			statements = append(statements, "SELECT "+fields+" FROM "+name+a.filter(d).Where()+" GROUP BY *")
		}
		var rows bytes.Buffer
		if err := a.Store.WriteCSV(ctx, strings.Join(statements, ";"), &rows); err != nil {
			return err
		}
		if err := a.add(name+".csv", rows.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// fileName keeps a stored name from becoming a folder in the archive.
var fileName = strings.NewReplacer("/", "_", `\`, "_", ":", "_")

func (a *archive) addOutputs(ctx context.Context) error {
	for _, d := range a.Directions() {
		filter := a.filter(d)
		filter.Last = maxOutputs
		outputs, err := store.Select[row.ToolOutput](ctx, a.Store, filter)
		if err != nil {
			return err
		}
		for _, output := range outputs {
			printed, err := output.Text()
			name := fmt.Sprintf("%s_%s_%s_to_%s.txt", output.Time.Format("20060102T150405.000Z"), output.Tool, d.Src, d.Dst)
			if err := errors.Join(err, a.add("raw/"+fileName.Replace(name), printed)); err != nil {
				return err
			}
			if a.outputs++; output.Command != "" {
				a.commands[a.tell("evidence_command", row.Figures{"direction": d.String(), "tool": output.Tool, "node": output.Node})] = output.Command
			}
		}
	}
	return nil
}

// repeat lists the commands that were run, after those that need nothing of Longhaul's.
func (a *archive) repeat() []string {
	paragraphs := []string{a.tell("evidence_repeat", row.Figures{
		"near": a.Near.Name, "near_host": a.Near.Host(a.Family), "far": a.Far.Name, "far_host": a.Far.Host(a.Family),
		"flag": "-" + strings.TrimPrefix(string(a.Family), "ipv"),
	})}
	for _, name := range slices.Sorted(maps.Keys(a.commands)) {
		paragraphs = append(paragraphs, "# "+name+"\n"+a.commands[name])
	}
	return paragraphs
}
