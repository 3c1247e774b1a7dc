package rollups

import (
	"context"
	"time"

	"longhaul/internal/analysis/rollup"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// history keeps the hourly rollups true to the raw rows and to the calendar.
type history struct {
	db      *store.Store
	pending *pending
	checked *site.Site
}

// observe notes the hours that rows fall in, and those that a maintenance window bears on.
func (h *history) observe(rows []row.Row) error {
	var hours []int64
	for _, r := range rows {
		first, last := hourOf(r.At()), hourOf(r.At())
		if event, is := r.(row.Event); is && event.Kind == row.Maintenance {
			last = hourOf(time.Now()) // not its end: a window that is shortened gives hours back
		} else if !rollup.Takes(r) {
			continue
		}
		for hour := first; hour <= last; hour++ {
			if len(hours) == 0 || hours[len(hours)-1] != hour {
				hours = append(hours, hour)
			}
		}
	}
	return h.pending.mark(hours)
}

// spansAPass lets the present hour, which comes first, have its turn during a long backlog.
const spansAPass = 30

// pass reports whether it left a backlog.
func (h *history) pass(ctx context.Context, s *site.Site) (more bool, err error) {
	if s != h.checked {
		if err := h.followCalendar(ctx, s); err != nil {
			return false, err
		}
		h.checked = s
	}
	spans := h.pending.newest(spansAPass)
	for _, span := range spans {
		if err := redo(ctx, h.db, s, startOf(span.first), startOf(span.last+1)); err != nil {
			return false, err
		}
		if err := h.pending.done(span); err != nil {
			return false, err
		}
	}
	return len(spans) == spansAPass, nil
}

// followCalendar finds the hours that were rolled up under another calendar.
// It runs at the start and after an edit of the site file, and never as a routine.
func (h *history) followCalendar(ctx context.Context, s *site.Site) error {
	done, err := store.Select[row.SiteHour](ctx, h.db, store.Filter{Fields: []string{"zone", "day_type"}})
	if err != nil {
		return err
	}
	if len(done) == 0 {
		return h.markAll(ctx)
	}
	var changed []int64
	for _, hour := range done {
		if hour.Zone != s.Zone().String() {
			return h.startOver(ctx)
		}
		if hour.DayType != string(s.DayType(hour.Time)) {
			changed = append(changed, hourOf(hour.Time))
		}
	}
	return h.pending.mark(changed)
}

// startOver deletes the rollups, since in another zone they have other times and tags and would not
// be replaced. The site's hours go last, so that a hub that dies here starts over again.
func (h *history) startOver(ctx context.Context) error {
	if err := h.markAll(ctx); err != nil {
		return err
	}
	for _, rollups := range []row.Row{row.PathHour{}, row.PathDay{}, row.LocalSample{}, row.FailureHour{}, row.ProtocolHour{}, row.SiteHour{}} {
		if err := h.db.Delete(ctx, rollups.Measurement(), store.Filter{}); err != nil {
			return err
		}
	}
	return nil
}

func (h *history) markAll(ctx context.Context) error {
	answer, err := h.db.Query(ctx, `SELECT count("ok"), count("bytes")
		FROM "latency", "throughput", "route", "one_way", "path_mtu", "uplink_protocol" GROUP BY time(1h) fill(none)`)
	if err != nil {
		return err
	}
	var hours []int64
	for _, series := range answer {
		for _, values := range series.Values {
			hours = append(hours, hourOf(time.Unix(0, values[0].(int64))))
		}
	}
	return h.pending.mark(hours)
}
