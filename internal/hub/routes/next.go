package routes

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	"longhaul/internal/analysis/route"
	"longhaul/internal/api"
	"longhaul/internal/hub"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

const (
	// costBursts of idle pings are awaited after a change, but no longer than costWait.
	costBursts = 3
	costWait   = 15 * time.Minute
)

// next offers a case until a decision moves it on, so one that the tab drops comes again.
func (r *routes) next(request *http.Request, _ hub.None) (offered *api.RouteCase, err error) {
	err = r.hub.Jobs.Changed.Await(request.Context(), func() (bool, error) {
		r.lock.Lock()
		defer r.lock.Unlock()
		offered, err = r.ready()
		return offered != nil, err
	})
	return offered, err
}

// ready keeps routine surveys back while their node has other traces to run.
func (r *routes) ready() (*api.RouteCase, error) {
	s, busy, routine := r.hub.Site(), map[*site.Node]bool{}, map[*site.Node]*api.RouteCase{}
	for _, i := range slices.Concat(slices.Collect(maps.Values(r.open))...) {
		direction, err := s.Direction(i.Direction)
		switch {
		case err != nil: // the path has left the site file
		case i.Stage == api.RouteUnlearnt:
			routine[direction.Path.Near] = &i.RouteCase
		case i.Stage != api.RouteWaiting:
			return &i.RouteCase, nil
		case r.isOver(i, direction):
			return r.collect(i)
		case i.Asked != api.RouteTest:
			busy[direction.Path.Near] = true
		}
	}
	for node, offered := range routine {
		if !busy[node] {
			return offered, nil
		}
	}
	return nil, nil
}

func (r *routes) isOver(i inquiry, direction site.Direction) bool {
	if job, err := r.hub.Jobs.Get(i.Job); err == nil && !job.Over() {
		return false
	}
	return i.Asked != api.RouteTest || time.Since(i.AskedAt) > costWait ||
		r.level(direction.Path.Out().Direction).IdleSince(i.Onset) >= costBursts
}

// jobRows is empty for a job that was not run, or has been forgotten.
func (r *routes) jobRows(id string) []row.Row {
	job, _ := r.hub.Jobs.Get(id)
	rows, _ := job.Rows()
	return rows
}

// collect moves a case on by what its job found.
func (r *routes) collect(waiting inquiry) (*api.RouteCase, error) {
	w, err := r.load(waiting.Direction)
	if err != nil {
		return nil, err
	}
	i := w.Tracing
	if waiting.Asked == api.RouteTest {
		i = w.Costing.move(api.RouteMeasured)
	} else {
		i.move(r.judge(w, row.Only[row.Route](r.jobRows(i.Job))))
	}
	return &i.RouteCase, r.save(w)
}

func (r *routes) judge(w *watch, traces []row.Route) api.RouteStage {
	i, survey, differs := w.Tracing, route.Survey{}, false
	for _, trace := range traces {
		if trace.OK() && trace.Flow != nil {
			survey[*trace.Flow], differs = trace.HopList, differs || w.Book.Differs(*trace.Flow, trace.HopList)
		}
	}
	if len(survey) == 0 {
		return api.RouteUnclear
	}
	traced := traces[0].Time
	if i.Asked == api.RouteLook {
		if !differs {
			return api.RouteSame
		}
		i.Onset = cmp.Or(i.Onset, traced)
		return api.RouteDiffers
	}
	switch w.Book.Judge(survey) {
	case route.Unclear:
		return api.RouteUnclear
	case route.Changed:
		i.Survey, i.Onset = survey, cmp.Or(i.Onset, traced)
		w.Seen, w.Surveyed = traced, time.Now()
		return api.RouteChanged
	}
	w.Book.Learn(survey)
	w.Seen, w.Surveyed = traced, time.Now()
	r.redraw(w, traced)
	return api.RouteSame
}
