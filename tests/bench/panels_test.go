package bench

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/hub/rollups"
	"longhaul/internal/panel"
	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/store/storetest"
	"longhaul/internal/synthetic"
	"longhaul/internal/unit"
)

// BenchmarkPanels50 stores every raw row of 50 paths and 90 days, asks each panel about
// the whole range, and writes a month's report.
func BenchmarkPanels50(b *testing.B) {
	db, history := storetest.Start(b), synthetic.History{Seed: 1, Paths: 50, Days: 90, End: time.Now()}
	s := loadPanelHistory(b, db, history)
	timePanels(b, db, s, history)
	b.Run("report", func(b *testing.B) { timeReport(b, db, s, history) })
	timeRawRows(b, db)
}

// timeRawRows asks raw rows what some panels ask the rollups.
func timeRawRows(b *testing.B, db *store.Store) {
	for name, query := range map[string]string{
		"path-summary": `SELECT mean("rtt_median_ms"), sum("sent"), sum("received") FROM "latency" WHERE "trigger" = 'schedule' AND "loaded" = false AND %[1]s GROUP BY "src", "dst", "family";
			SELECT mean("bps") FROM "throughput" WHERE "trigger" = 'schedule' AND %[1]s GROUP BY "src", "dst", "family"`,
		"least-measured": `SELECT count("sent") FROM "latency" WHERE "trigger" = 'schedule' AND %s GROUP BY "src", "dst", "family"`,
		"failures":       `SELECT count("status") FROM "latency", "throughput", "route", "one_way", "path_mtu" WHERE "ok" = 0 AND %s GROUP BY time(6h)`,
		"latency": `SELECT min("rtt_min_ms"), mean("rtt_p25_ms"), mean("rtt_median_ms"), mean("rtt_p75_ms"), max("rtt_max_ms") FROM "latency"
			WHERE "src" = 'campus' AND "dst" = 'lab' AND "loaded" = false AND %s GROUP BY time(6h)`,
	} {
		b.Run("raw/"+name, func(b *testing.B) {
			reportMedianMs(b, func() error {
				_, err := db.Query(b.Context(), fmt.Sprintf(query, "time > now() - 90d"))
				return err
			})
		})
	}
}

// BenchmarkPanels500 spares itself 100 million raw rows that no panel reads. It stores all 90 days of the
// path that is looked at, one day of the others, and that day's site-wide rollups again for each earlier day.
func BenchmarkPanels500(b *testing.B) {
	db := storetest.Start(b)
	s, history := load500(b, db)
	timePanels(b, db, s, history)
}

func load500(b testing.TB, db *store.Store) (*site.Site, synthetic.History) {
	ctx, history := b.Context(), synthetic.History{Seed: 1, Paths: 1, Days: 90, End: time.Now()}
	loadPanelHistory(b, db, history)
	history.Paths = 500
	s, err := history.Site()
	require.NoError(b, err)
	lastDay := synthetic.Span{From: history.End.Add(-unit.Day).Truncate(time.Hour), To: history.End}
	require.NoError(b, history.RowsIn(s, lastDay, func(rows []row.Row) error { return db.Write(ctx, rows...) }))
	require.NoError(b, rollups.Rebuild(ctx, db, s, lastDay.From, lastDay.To))
	hours, err := store.Select[row.PathHour](ctx, db, store.Filter{From: lastDay.From, To: lastDay.From.Add(unit.Day)})
	require.NoError(b, err)
	for days := 1; days < history.Days; days++ {
		require.NoError(b, db.Write(ctx, shifted(row.Rows(hours), -time.Duration(days)*unit.Day)...))
	}
	require.NoError(b, rollups.Rebuild(ctx, db, s, history.Start(), history.End))
	return s, history
}

// loadPanelHistory also gives one node's counters and the uplink a row a minute, as real ones have.
func loadPanelHistory(b testing.TB, db *store.Store, history synthetic.History) *site.Site {
	s, err := history.Site()
	require.NoError(b, err)
	require.NoError(b, history.AllRows(s, func(rows []row.Row) error {
		sparse := slices.DeleteFunc(slices.Clone(rows), func(r row.Row) bool {
			value := reflect.ValueOf(r)
			host := value.FieldByName("HostReading")
			return !value.FieldByName("UplinkReading").IsValid() && (!host.IsValid() || host.Interface().(row.HostReading).Node != "campus")
		})
		for minute := 1; minute < 10; minute++ {
			rows = append(rows, shifted(sparse, -time.Duration(minute)*time.Minute)...)
		}
		return db.Write(b.Context(), rows...)
	}))
	require.NoError(b, rollups.Rebuild(b.Context(), db, s, history.Start(), history.End))
	return s
}

func shifted(rows []row.Row, by time.Duration) []row.Row {
	moved := make([]row.Row, len(rows))
	for i, r := range rows {
		twin := reflect.New(reflect.TypeOf(r)).Elem()
		twin.Set(reflect.ValueOf(r))
		twin.FieldByName("Time").Set(reflect.ValueOf(r.At().Add(by)))
		moved[i] = twin.Interface().(row.Row)
	}
	return moved
}

// timePanels counts all of a panel's queries, one after another, and the shaping of their answers.
func timePanels(b *testing.B, db *store.Store, s *site.Site, history synthetic.History) {
	for _, p := range panel.All() {
		if p.Current {
			require.NoError(b, rollups.Rebuild(b.Context(), db, s, history.End, history.End)) // renews the state
		}
		b.Run(p.ID, func(b *testing.B) {
			reportMedianMs(b, func() error { return askPanel(b.Context(), db, s, p, history.Start()) })
		})
	}
}

func askPanel(ctx context.Context, db *store.Store, s *site.Site, p panel.Panel, from time.Time) error {
	view := panel.View{From: from, To: time.Now(), Profile: synthetic.Bulk, Node: "campus", Uplink: site.Names(s.Uplinks)[0], Voice: phrase.Plain}
	if p.Scope == panel.OfPath {
		view.Paths = []row.Direction{s.Paths[0].Out().Direction}
	}
	data, err := panel.Load(ctx, p, view, db.Query)
	if err == nil && data.Empty() && p.Kind != panel.Graph && p.Empty.EN == "" {
		return fmt.Errorf("the panel %s is empty, so its time means nothing", p.ID)
	}
	return err
}

func reportMedianMs(b *testing.B, ask func() error) {
	var took []time.Duration
	for range 3 {
		start := time.Now()
		require.NoError(b, ask())
		took = append(took, time.Since(start))
	}
	slices.Sort(took)
	b.ReportMetric(took[1].Seconds()*1e3, "ms")
	b.ReportMetric(0, "ns/op")
}
