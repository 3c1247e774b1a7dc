package synthetic

import (
	"slices"

	"longhaul/internal/analysis/incident"
	"longhaul/internal/analysis/route"
	"longhaul/internal/analysis/sweep"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// AllRows is Rows, followed by what a hub would have made of them. Its own detectors do that, so nothing is told to them.
func (h History) AllRows(s *site.Site, each func([]row.Row) error) error {
	monitor := incident.New(s, incident.State{})
	var swept []row.Throughput
	if err := h.Rows(s, func(rows []row.Row) error {
		monitor.Observe(h.End, rows...)
		swept = append(swept, slices.DeleteFunc(row.Only[row.Throughput](rows), func(test row.Throughput) bool { return test.Trigger != row.Sweep })...)
		return each(rows)
	}); err != nil {
		return err
	}
	w := world{History: h, site: s, story: h.Story()}
	for i := range h.Paths {
		derived := w.link(i).replayRoutes()
		monitor.Observe(h.End, row.Rows(row.Only[row.Event](derived))...)
		if err := each(derived); err != nil {
			return err
		}
	}
	return each(append(sweep.Replay(swept).Rows(), monitor.Pass(h.End)...))
}

// replayRoutes holds one path's traces at a time. It makes the pings and tests again only if there is a change to put a cost on.
func (l link) replayRoutes() []row.Row {
	whole := Span{l.Start(), l.End}
	derived := route.Replay(l.site, l.traces(whole))
	if slices.ContainsFunc(row.Only[row.Event](derived), func(e row.Event) bool { return e.Kind == row.RouteChange }) {
		return route.Replay(l.site, l.rows(whole))
	}
	return derived
}
