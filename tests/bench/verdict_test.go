package bench

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"longhaul/tests/verdict"
)

var (
	verdictSeed   = flag.Uint64("verdict.seed", 2027, "seed of BenchmarkVerdict's conditions")
	verdictCount  = flag.Int("verdict.count", 70, "how many conditions")
	verdictAtOnce = flag.Int("verdict.at-once", 3, "how many labs run together")
	verdictRecord = flag.String("verdict.record", "", "a file that keeps the evidence, for tests/verdict to replay")
)

// BenchmarkVerdict scores the verdict on real tests in lab conditions whose cause is known.
func BenchmarkVerdict(b *testing.B) {
	trials, err := verdict.Hold(b.Context(), b.TempDir(), verdict.Draw(*verdictSeed, *verdictCount), *verdictAtOnce)
	require.NoError(b, err)
	if *verdictRecord != "" {
		require.NoError(b, verdict.Save(*verdictRecord, trials))
	}
	for _, view := range verdict.Views() {
		score := verdict.Judge(trials, view)
		b.ReportMetric(score.RightPct, view.Name+"-right-%")
		b.ReportMetric(score.WrongPct, view.Name+"-wrong-%")
		if view.Agent && view.Capacity {
			b.Log("not judged rightly, with all the evidence:\n" + strings.Join(score.Misses, "\n"))
		}
	}
}
