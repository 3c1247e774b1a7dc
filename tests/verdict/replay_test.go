package verdict

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/unit"
)

var recording = flag.String("recording", "testdata/trials.json.gz", "evidence that BenchmarkVerdict recorded")

func TestRecordedTrialsAreJudgedRightly(t *testing.T) {
	trials, err := Load(*recording)
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(trials), 40)
	for _, view := range Views() {
		score := Judge(trials, view)
		t.Logf("%s: %.1f %% right, %.1f %% wrong\n%s", view.Name, score.RightPct, score.WrongPct, strings.Join(score.Misses, "\n"))
		assert.LessOrEqual(t, score.WrongPct, 3.0, view.Name)
		// With no pings it may know less, but must still not guess.
		if view.Pings {
			assert.GreaterOrEqual(t, score.RightPct, 90.0, view.Name)
		}
	}
}

func TestConditionsFollowTheirSeedAndStayInRange(t *testing.T) {
	conditions := Draw(5, 200)
	assert.Equal(t, conditions[:40], Draw(5, 40))
	assert.NotEqual(t, conditions, Draw(6, 200))
	for _, c := range conditions {
		assert.InDelta(t, 127.5, unit.Milliseconds(c.rtt()), 122.5, c)
		assert.InDelta(t, 105e6, float64(c.Capacity), 95e6, c)
	}
}
