package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/analysis/digest/digesttest"
	"longhaul/internal/report"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/store/storetest"
	"longhaul/internal/synthetic"
)

// BenchmarkMonthlyReport writes the last month's PDF from 50 paths × 90 days, pinged every minute. The target is 10 s.
// The baseline is InfluxDB handing over one field of that month's pings, which true percentiles cannot do without.
func BenchmarkMonthlyReport(b *testing.B) {
	h := synthetic.History{Seed: 1, Paths: 50, Days: 90, End: time.Date(2027, 6, 1, 6, 0, 0, 0, time.UTC)}
	s, err := h.Site()
	require.NoError(b, err)
	db := storetest.Start(b)
	require.NoError(b, h.Load(b.Context(), s, db))
	period, err := report.Period(s, "2027-05-01", "2027-05-31", h.End)
	require.NoError(b, err)

	began := time.Now()
	require.NoError(b, db.Stream(b.Context(), `SELECT "rtt_median_ms" FROM "latency"`+store.Filter{From: period.From, To: period.To}.Where()+` GROUP BY *`,
		func(store.Series) error { return nil }))
	baseline := time.Since(began)

	var file []byte
	for b.Loop() {
		written, err := report.Write(b.Context(), report.Request{Site: s, Store: db, Period: period, Paths: s.Paths, Now: h.End})
		require.NoError(b, err)
		file, err = written.PDF()
		require.NoError(b, err)
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "report-s")
	b.ReportMetric(baseline.Seconds(), "raw-read-s")
	b.ReportMetric(float64(len(file))/1e6, "pdf-MB")
}

// BenchmarkFindings counts the months of noise in which anything is claimed, and those with a sag in which it is found.
func BenchmarkFindings(b *testing.B) {
	const months, firstSeed = 1000, 50_000
	s, err := site.Parse(digesttest.Site)
	require.NoError(b, err)
	for b.Loop() {
		for name, sag := range map[string]float64{"false-claims-%": 0, "found-30-%": 0.3, "found-50-%": 0.5} {
			claims := 0
			for seed := range uint64(months) {
				findings := digest.Of(s, digesttest.Noisy(s, firstSeed+seed, 30, sag), digest.Earlier{}, 1).Findings
				if len(findings) > 0 && (sag == 0 || findings[0].Topic == digest.Sag) {
					claims++
				}
			}
			b.ReportMetric(100*float64(claims)/months, name)
		}
	}
}
