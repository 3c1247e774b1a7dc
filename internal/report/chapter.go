package report

import (
	"context"
	"slices"
	"time"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// chapter is one path's part of a report.
type chapter struct {
	*writer
	*digest.Path
	// shown is the time that its plots span.
	shown figure.Scene
	// verdicts and routes are the latest in the period.
	verdicts  []row.Throughput
	routes    map[row.Direction]row.Route
	blocks    []document.Block
	proposals []string
}

func (w *writer) digest(ctx context.Context, path *site.Path) (*chapter, error) {
	record, err := w.reader.record(ctx, path, w.Period)
	if err != nil {
		return nil, err
	}
	earlier, err := w.reader.earlier(ctx, path, w.earlier)
	if err != nil {
		return nil, err
	}
	c := &chapter{writer: w, Path: digest.Of(w.Site, record, earlier, len(w.Paths)), routes: map[row.Direction]row.Route{}}
	c.shown = w.scene(c.extent(), path)
	for _, d := range path.Directions() {
		tests, err := latest[row.Throughput](ctx, w.Store, d.Direction, w.Period, "status", "bps", "limit", "summary", "phrase", "figures")
		if err != nil {
			return nil, err
		}
		routes, err := latest[row.Route](ctx, w.Store, d.Direction, w.Period)
		if err != nil {
			return nil, err
		}
		if c.verdicts = append(c.verdicts, tests...); len(routes) > 0 {
			c.routes[d.Direction] = routes[len(routes)-1]
		}
	}
	return c, nil
}

func (w *writer) chapter(ctx context.Context, path *site.Path) (*chapter, error) {
	c, err := w.digest(ctx, path)
	if err != nil {
		return nil, err
	}
	sweeps, err := c.sweeps(ctx)
	if err != nil {
		return nil, err
	}
	routes, err := c.routeSection(ctx)
	if err != nil {
		return nil, err
	}
	c.blocks = []document.Block{document.Heading{Text: c.Name(), NewPage: c.measured()}}
	if len(c.Findings) > 0 {
		var list document.List
		for _, finding := range c.Findings {
			list = append(list, c.finding(finding, ""))
		}
		c.blocks = append(c.blocks, list)
	}
	if !c.measured() {
		c.blocks = slices.Concat(c.blocks, []document.Block{document.Paragraph(w.say("path_unmeasured"))}, sweeps, c.gaps())
		return c, nil
	}
	c.blocks = slices.Concat(c.blocks, c.throughput(), c.delay(), sweeps, routes, c.gaps())
	return c, nil
}

func (c *chapter) measured() bool { return len(c.Series)+c.Bursts+len(c.OneWay)+len(c.routes) > 0 }

func (c *chapter) answering() digest.Share {
	if len(c.Objectives) > 0 && c.Objectives[0].Aim == digest.Answering {
		return c.Objectives[0].Now
	}
	return digest.Share{}
}

func (c *chapter) whole() figure.Scene { return c.scene(c.Period) }

// extent is the period, unless the rows fill under half of it and would be squeezed into a corner.
func (c *chapter) extent() digest.Span {
	var times []time.Time
	for _, series := range c.Series {
		times = append(times, series.Rates[0].At, series.Rates[len(series.Rates)-1].At)
	}
	if len(c.Smoke) > 0 {
		times = append(times, c.Smoke[0].At, c.Smoke[len(c.Smoke)-1].At)
	}
	if len(times) == 0 {
		return c.Period
	}
	rows := digest.Span{From: slices.MinFunc(times, time.Time.Compare), To: slices.MaxFunc(times, time.Time.Compare)}
	if rows.Length() >= c.Period.Length()/2 {
		return c.Period
	}
	margin := max(rows.Length()/20, time.Minute)
	return digest.Span{From: rows.From.Add(-margin), To: rows.To.Add(margin)}.Within(c.Period)
}

func (c *chapter) colour(direction row.Direction) canvas.Color {
	if direction.Src == c.Near.Name {
		return figure.Colour(panel.Out)
	}
	return figure.Colour(panel.Back)
}
