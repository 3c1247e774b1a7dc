package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/phrase"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/chart"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// Choice narrows a panel beyond its paths.
type Choice struct{ Profile, Sweep, Node, Uplink string }

// GeneralTitle is a panel's English title, for a path between A and B.
func GeneralTitle(p panel.Panel) string {
	return panel.View{Paths: []row.Direction{{Src: "A", Dst: "B"}}, Voice: phrase.Plain}.Say(p.Title)
}

func (r Request) onePath() (*site.Path, error) {
	if len(r.Paths) != 1 {
		return nil, fmt.Errorf("this is about one path, and %d are chosen; name it like --path campus,lab (campus,lab,ipv6 where it has both families)", len(r.Paths))
	}
	return r.Paths[0], nil
}

// pick gives the name that a flag means. Without the flag, a site that has one such thing means it.
func pick(flag, given string, names []string) (string, error) {
	switch i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, given) }); {
	case len(names) == 0:
		return "", fmt.Errorf("the site file has no %s, and this panel is about one", flag)
	case i >= 0:
		return names[i], nil
	case given == "" && len(names) == 1:
		return names[0], nil
	case given == "":
		return "", fmt.Errorf("this panel is about one %s; name it like --%[1]s %s", flag, names[0])
	}
	return "", fmt.Errorf("unknown %s %q; %s", flag, given, site.Suggest(given, names))
}

// Export gives one panel as png, svg, pdf or csv.
func Export(ctx context.Context, request Request, p panel.Panel, choice Choice, format string) ([]byte, error) {
	if p.Kind == panel.Graph {
		return nil, fmt.Errorf("only Grafana draws %s; the panels hops-out and hops-back have the same hops", p.ID)
	}
	w, err := newWriter(ctx, request)
	if err != nil {
		return nil, err
	}
	scene, about := w.scene(w.Period, w.Paths...), ""
	scene.View.Profile, scene.View.Sweep = choice.Profile, choice.Sweep
	switch p.Scope {
	case panel.OfPath:
		if _, err = w.onePath(); err == nil {
			about = digest.NameOf(w.Paths[0])
		}
	case panel.OfNode:
		scene.View.Node, err = pick("node", choice.Node, site.Names(w.Site.Nodes))
	case panel.OfUplink:
		scene.View.Uplink, err = pick("uplink", choice.Uplink, site.Names(w.Site.Uplinks))
	}
	if err != nil {
		return nil, err
	}
	data, err := scene.Load(ctx, w.Store, p)
	if err != nil || format == "csv" {
		return scene.CSV(p, data), err
	}
	drawn := scene.Panel(p, data)
	if plot, is := drawn.Chart.(chart.Plot); is {
		plot.Height = 180
		drawn.Chart = plot
	}
	subtitle := []string{cmp.Or(about, scene.View.Node, scene.View.Uplink), choice.Profile, choice.Sweep, w.period(w.Period)}
	sheet := drawn.Sheet(640, strings.Join(slices.DeleteFunc(subtitle, func(part string) bool { return part == "" }), " · "))
	switch format {
	case "png":
		return sheet.PNG(2)
	case "svg":
		return sheet.SVG(drawn.Title), nil
	}
	return canvas.Book{Title: drawn.Title, Author: w.Site.Reports.Institution, Language: string(w.voice.Language), Made: w.Now, Pages: []canvas.Page{{Picture: sheet}}}.PDF()
}
