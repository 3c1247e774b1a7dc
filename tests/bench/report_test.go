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
	"longhaul/internal/synthetic"
)

// timeReport writes the PDF of a history's last 31 whole days. The target is 10 s. The baseline is
// InfluxDB handing over one field of that month's pings, which true percentiles cannot do without.
func timeReport(b *testing.B, db *store.Store, s *site.Site, h synthetic.History) {
	day := func(ago int) string { return h.End.In(s.Zone()).AddDate(0, 0, -ago).Format(time.DateOnly) }
	period, err := report.Period(s, day(31), day(1), h.End)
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
