package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/influxdata/influxql"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// reader fetches raw rows. Rollups cannot give true percentiles.
type reader struct {
	store *store.Store
	// events are all those up to the period's end, since what lasts may have begun long before.
	events []row.Event
	since  map[row.Direction]time.Time
}

func openReader(ctx context.Context, from *store.Store, until time.Time) (*reader, error) {
	events, err := store.Select[row.Event](ctx, from, store.Filter{To: until})
	if err != nil {
		return nil, err
	}
	first, err := from.Query(ctx, `SELECT first("ok") FROM "latency" WHERE "trigger" = 'schedule' GROUP BY "src", "dst", "family"`)
	r := &reader{store: from, events: events, since: map[row.Direction]time.Time{}}
	for _, series := range first {
		r.since[directionOf(series)] = time.Unix(0, series.Values[0][0].(int64))
	}
	return r, err
}

// eventsIn picks the events that happen or last in a period, and concern one of the paths.
func (r *reader) eventsIn(period digest.Span, paths ...*site.Path) (picked []row.Event) {
	for _, event := range r.events {
		during := period.Holds(event.Time) || digest.Lasting(event, period.To).Within(period).Length() > 0
		if during && slices.ContainsFunc(paths, func(p *site.Path) bool { return event.Concerns(p.Out().Direction) }) {
			picked = append(picked, event)
		}
	}
	return picked
}

func (r *reader) record(ctx context.Context, path *site.Path, period digest.Span) (digest.Record, error) {
	record := digest.Record{Path: path, Span: period, Events: r.eventsIn(period, path)}
	for _, direction := range path.Directions() {
		// The ends change places when the site file lists them the other way round.
		if since, has := r.since[direction.Direction]; has && (record.Since.IsZero() || since.Before(record.Since)) {
			record.Since = since
		}
		filter := store.Filter{From: period.From, To: period.To, Direction: direction.Direction}
		if err := r.pings(ctx, filter, &record); err != nil {
			return record, err
		}
		filter.Fields = []string{"status", "bps", "limit", "fingerprint"}
		if err := store.Scan(ctx, r.store, filter, func(test row.Throughput) error {
			if test.Trigger != row.Sweep {
				record.Tests = append(record.Tests, test)
			}
			return nil
		}); err != nil {
			return record, err
		}
	}
	slices.SortStableFunc(record.Pings, func(a, b digest.Ping) int { return a.At.Compare(b.At) })
	row.SortByTime(record.Tests)
	return record, nil
}

const routine = ` AND ("trigger" = 'schedule' OR "trigger" = 'import')`

// number is NaN for a field that a row lacks.
func number(value any) float64 {
	switch value := value.(type) {
	case float64:
		return value
	case int64:
		return float64(value)
	}
	return math.NaN()
}

// pings does without typed rows, since a month of 50 paths has two million.
func (r *reader) pings(ctx context.Context, filter store.Filter, into *digest.Record) error {
	query := `SELECT "status", "rtt_median_ms", "loss_pct", "loaded" FROM "latency"` + filter.Where() + routine + ` GROUP BY "trigger"`
	return r.store.Stream(ctx, query, func(series store.Series) error {
		scheduled := series.Tags["trigger"] == string(row.Schedule)
		for _, values := range series.Values {
			status, _ := values[1].(string)
			into.Pings = append(into.Pings, digest.Ping{
				At: time.Unix(0, values[0].(int64)), Status: row.Status(status),
				RTTMs: number(values[2]), LossPct: number(values[3]), Loaded: values[4] == true, Scheduled: scheduled,
			})
		}
		return nil
	})
}

// oneWay lets InfluxDB sum up the idle sessions of both directions.
func (r *reader) oneWay(ctx context.Context, path *site.Path, period digest.Span, zone *time.Location) (map[row.Direction]digest.OneWay, error) {
	all := map[row.Direction]digest.OneWay{}
	for _, direction := range path.Directions() {
		rows := `FROM "one_way"` + store.Filter{From: period.From, To: period.To, Direction: direction.Direction}.Where() + routine + ` AND "loaded" = false`
		answer, err := r.store.Query(ctx, fmt.Sprintf(`SELECT count("loss_pct"), median("delay_median_ms"), mean("jitter_ms"), `+
			`mean("loss_pct"), mean("duplicate_pct"), mean("reorder_pct") %s`, rows))
		if err != nil {
			return nil, err
		}
		if len(answer) == 0 {
			continue
		}
		v := answer[0].Values[0]
		sum := digest.OneWay{Sessions: int(number(v[1])), DelayMs: number(v[2]), JitterMs: number(v[3]), LossPct: number(v[4]), DuplicatePct: number(v[5]), ReorderPct: number(v[6])}
		if err := r.store.Stream(ctx, `SELECT mean("loss_pct") `+rows+` GROUP BY time(1d) fill(none) tz(`+influxql.QuoteString(zone.String())+`)`, func(days store.Series) error {
			for _, day := range days.Values {
				sum.DailyLoss = append(sum.DailyLoss, digest.Sample{At: time.Unix(0, day[0].(int64)), Value: number(day[1])})
			}
			return nil
		}); err != nil {
			return nil, err
		}
		all[direction.Direction] = sum
	}
	return all, nil
}

// latest gives the last successful row of each series of a direction, oldest first.
func latest[T row.Row](ctx context.Context, from *store.Store, direction row.Direction, period digest.Span, fields ...string) ([]T, error) {
	return store.Select[T](ctx, from, store.Filter{
		From: period.From, To: period.To, Direction: direction, Equal: map[string]string{"status": string(row.OK)}, Fields: fields, Last: 1,
	})
}
