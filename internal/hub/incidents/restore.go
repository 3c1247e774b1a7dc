package incidents

import (
	"context"
	"time"

	"longhaul/internal/analysis/incident"
	"longhaul/internal/analysis/normal"
	"longhaul/internal/row"
	"longhaul/internal/store"
)

// restore shows a new monitor what it had learnt, and the last rows before the hub
// stopped. With no heartbeat, the derived rows are gone, and it learns from the raw ones.
func (f *feature) restore(ctx context.Context, now time.Time) (*incident.Monitor, error) {
	state, _, err := f.saved.Get(stateKey)
	if err != nil {
		return nil, err
	}
	s, horizon := f.hub.Site(), now.Add(-normal.Span)
	beats, err := store.Select[row.Heartbeat](ctx, f.hub.Store, store.Filter{From: horizon, To: now, Last: 1})
	if err != nil {
		return nil, err
	}
	recent := func(every time.Duration, fields ...string) store.Filter {
		filter := store.Filter{From: horizon, Trigger: row.Schedule, Fields: append(fields, "status")}
		if len(beats) > 0 {
			filter.From = beats[0].Time.Add(-incident.Lookback(every))
		}
		return filter
	}
	var tests, searches time.Duration
	for _, path := range s.Paths {
		tests, searches = max(tests, path.Schedule.Throughput.Std()), max(searches, path.Schedule.MTU.Std())
	}
	r := &replay{ctx: ctx, store: f.hub.Store, monitor: incident.New(s, state), now: now}
	show[row.Event](r, store.Filter{Equal: map[string]string{"kind": string(row.Maintenance)}})
	show[row.Event](r, store.Filter{From: horizon})
	show[row.Normal](r, store.Filter{From: horizon, Fields: []string{"observed"}})
	show[row.BufferCut](r, store.Filter{From: horizon})
	show[row.HubDisk](r, store.Filter{From: now.Add(-incident.DiskSpan)})
	show[row.Route](r, store.Filter{From: now.Add(-24 * time.Hour), Trigger: row.Schedule, Last: 3})
	show[row.PathMTU](r, recent(searches/10, "mtu_bytes", "black_hole"))
	showTests(r, recent(tests, "bps"))
	show[row.Latency](r, recent(max(s.Schedule.Tick.Std(), time.Minute/2), "sent", "loss_pct", "rtt_median_ms", "loaded"))
	if r.err != nil {
		return nil, r.err
	}
	return r.monitor, nil
}

// replay stops at its first error.
type replay struct {
	ctx     context.Context
	store   *store.Store
	monitor *incident.Monitor
	now     time.Time
	err     error
}

func show[T row.Row](r *replay, filter store.Filter) {
	if r.err == nil {
		r.err = store.Scan(r.ctx, r.store, filter, func(stored T) error {
			r.monitor.Observe(r.now, stored)
			return nil
		})
	}
}

// showTests merges the series by time, since each direction is judged against the other.
func showTests(r *replay, filter store.Filter) {
	if r.err == nil {
		var tests []row.Throughput
		tests, r.err = store.Select[row.Throughput](r.ctx, r.store, filter)
		r.monitor.Observe(r.now, row.Rows(tests)...)
	}
}

// countStored gives the open incidents of a synthetic site, whose history came with them.
func (f *feature) countStored(ctx context.Context, now time.Time) (int, error) {
	open := f.beat.OpenIncidents
	if now.Sub(f.beat.Time) < f.beatGap() {
		return open, nil
	}
	open = 0
	err := store.Scan(ctx, f.hub.Store, store.Filter{Fields: []string{"lead"}}, func(state row.IncidentState) error {
		if state.Lead {
			open++
		}
		return nil
	})
	return open, err
}
