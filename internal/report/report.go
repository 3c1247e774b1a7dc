// Package report writes a period's report and a provider's evidence from the stored rows.
package report

import (
	"context"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/panel"
	"longhaul/internal/phrase"
	"longhaul/internal/report/document"
	"longhaul/internal/report/figure"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// Request says what to report on.
type Request struct {
	Site   *site.Site
	Store  *store.Store
	Period digest.Span
	Paths  []*site.Path
	// Language is the site's if it is empty.
	Language string
	Now      time.Time
}

// writer words a report.
type writer struct {
	Request
	voice    phrase.Voice
	reader   *reader
	earlier  digest.Span
	chapters []*chapter
	findings []digest.Finding
}

func newWriter(ctx context.Context, request Request) (w *writer, err error) {
	w = &writer{Request: request, voice: figure.Voice(request.Site, request.Language), earlier: before(request.Site, request.Period)}
	// What has not happened yet is no gap.
	if w.Period = w.Period.Within(digest.Span{From: w.Period.From, To: w.Now}); w.Period.Length() <= 0 {
		return nil, errors.New("the period has not begun; give an earlier --from")
	}
	w.reader, err = openReader(ctx, w.Store, w.Site.Zone(), w.Period.To)
	return w, err
}

// Write reads the rows and gives the report, ready to be printed in either format.
func Write(ctx context.Context, request Request) (d document.Document, err error) {
	if logo := request.Site.Reports.Logo; logo != "" {
		if d.Logo, err = document.ReadLogo(request.Site.File(logo)); err != nil {
			return d, err
		}
	}
	w, err := newWriter(ctx, request)
	if err == nil && w.Site.Synthetic {
		err = w.stopWithHistory(ctx)
	}
	if err != nil {
		return d, err
	}
	if err := w.readChapters(ctx); err != nil {
		return d, err
	}
	hosts, err := w.hosts(ctx)
	if err != nil {
		return d, err
	}
	d.Title, d.Subtitle, d.Institution = w.say("title"), w.period(w.Period), w.Site.Reports.Institution
	d.Warning, d.Language, d.Made = w.scene(w.Period).Warning(), w.voice.Language, w.Now
	for _, part := range [][]document.Block{w.front(), w.proposals(), w.overview(), w.objectives(), w.events(), w.coverage(), hosts, w.method()} {
		d.Add(part...)
	}
	for _, c := range w.chapters {
		d.Add(c.blocks...)
	}
	return d, nil
}

// stopWithHistory ends the period where synthetic history does, since the time after it is no silence.
func (w *writer) stopWithHistory(ctx context.Context) error {
	last, err := w.Store.Query(ctx, `SELECT last("ok") FROM "latency"`)
	if len(last) > 0 {
		if end := moment(last[0].Values[0][0]).Add(w.Site.Schedule.Tick.Std()); end.After(w.Period.From) && end.Before(w.Period.To) {
			w.Period.To = end
		}
	}
	return err
}

// readChapters holds the raw rows of only a few paths at once.
func (w *writer) readChapters(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.NumCPU()+1, 6))
	w.chapters = make([]*chapter, len(w.Paths))
	for i, path := range w.Paths {
		group.Go(func() (err error) {
			w.chapters[i], err = w.chapter(ctx, path)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, c := range w.chapters {
		w.findings = append(w.findings, c.Findings...)
	}
	digest.Rank(w.findings)
	return nil
}

func (w *writer) scene(span digest.Span, paths ...*site.Path) figure.Scene {
	scene := figure.Scene{Site: w.Site, View: panel.View{From: span.From, To: span.To, Tick: w.Site.Schedule.Tick.Std(), Voice: w.voice}, Events: w.reader.eventsIn(span, paths...)}
	for _, path := range paths {
		scene.View.Paths = append(scene.View.Paths, path.Out().Direction)
	}
	return scene
}

func (w *writer) say(name string) string { return w.voice.Say("report."+name, nil) }

func (w *writer) tell(name string, figures row.Figures) string {
	return w.voice.Say("report."+name, figures)
}
