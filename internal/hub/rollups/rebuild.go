package rollups

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"longhaul/internal/analysis/rollup"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// longestSpan bounds what is summed in memory at once.
const longestSpan = 24 * time.Hour

// Rebuild rolls up history that was written to the store and not through a hub,
// and states how the paths are now. Running it again changes nothing.
func Rebuild(ctx context.Context, db *store.Store, s *site.Site, from, to time.Time) error {
	if err := redo(ctx, db, s, from, to); err != nil {
		return err
	}
	return newPresent(db).pass(ctx, s, time.Now())
}

// redo replaces the rollups of every local hour and day that the range touches.
func redo(ctx context.Context, db *store.Store, s *site.Site, from, to time.Time) error {
	events, err := store.Select[row.Event](ctx, db, store.Filter{Equal: map[string]string{"kind": string(row.Maintenance)}, Fields: []string{"end_ms"}})
	if err != nil {
		return err
	}
	for start, _ := rollup.Hour(from, s.Zone()); start.Before(to); {
		_, end := rollup.Hour(start.Add(min(to.Sub(start), longestSpan)-1), s.Zone())
		sums := rollup.NewSums(s, row.WindowsOf(events))
		if err := read(ctx, db, store.Filter{From: start, To: end}, sums); err != nil {
			return err
		}
		if err := db.Write(ctx, sums.Rows()...); err != nil {
			return err
		}
		start = end
	}
	return sumDays(ctx, db, s, from, to)
}

// sumDays leaves the adding to InfluxDB, which stamps each sum with the start of its range.
func sumDays(ctx context.Context, db *store.Store, s *site.Site, from, to time.Time) error {
	hours, days := row.TableOf[row.PathHour](), row.TableOf[row.PathDay]()
	var sums []string
	for _, column := range days.Columns() {
		if column.Type != row.Tag {
			sums = append(sums, fmt.Sprintf("sum(%[1]q) AS %[1]q", column.Name))
		}
	}
	for start, next := s.Day(from); start.Before(to); start, next = s.Day(next) {
		day := store.Filter{From: start, To: next}
		if _, err := db.Query(ctx, "SELECT "+strings.Join(sums, ", ")+" INTO "+days.Source()+" FROM "+hours.Source()+day.Where()+" GROUP BY *"); err != nil {
			return err
		}
	}
	return nil
}

func read(ctx context.Context, db *store.Store, span store.Filter, sums *rollup.Sums) error {
	return errors.Join(
		add[row.Latency](ctx, db, span, sums,
			"sent", "received", "loaded", "rtt_min_ms", "rtt_p25_ms", "rtt_median_ms", "rtt_p75_ms", "rtt_max_ms"),
		add[row.Throughput](ctx, db, span, sums, "bps", "link_bytes"),
		add[row.Route](ctx, db, span, sums),
		add[row.OneWay](ctx, db, span, sums),
		add[row.PathMTU](ctx, db, span, sums),
		add[row.UplinkProtocol](ctx, db, span, sums, "bytes"),
	)
}

func add[T row.Row](ctx context.Context, db *store.Store, span store.Filter, sums *rollup.Sums, fields ...string) error {
	span.Fields = append([]string{"status"}, fields...)
	return store.Scan(ctx, db, span, func(r T) error {
		sums.Add(r)
		return nil
	})
}
