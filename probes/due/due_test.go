package due_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/probes/due"
)

var start = time.Date(2027, 3, 1, 9, 30, 0, 0, time.UTC)

func TestEveryHourOfTheDayGetsSampled(t *testing.T) {
	for _, hours := range []int{1, 2, 6, 8, 24} {
		book, sampled, turns := due.Open[int](home.In(t.TempDir()), "test"), map[int]bool{}, 0
		tasks := []due.Task[int]{{Key: "a", Every: site.Every(time.Duration(hours) * time.Hour)}}
		for now := start; now.Before(start.AddDate(0, 0, hours+1)); now = now.Add(time.Minute) {
			if ready := book.Due(tasks, now); len(ready) > 0 {
				require.NoError(t, book.Take(now, ready...))
				sampled[now.Hour()], turns = true, turns+1
			}
		}
		assert.Len(t, sampled, 24, "every %d h", hours)
		assert.InEpsilon(t, 24*float64(hours+1)/float64(hours), turns, 0.05, "every %d h", hours)
	}
}

func TestTurnsOutliveTheProcessAnOutageAndAClockStep(t *testing.T) {
	h := home.In(t.TempDir())
	tasks := []due.Task[int]{{Key: "a", Every: site.Every(time.Hour)}, {Key: "b", Every: site.Every(time.Hour)}, {Key: "c", Every: site.Off}}
	tick := func(after time.Duration) string {
		book := due.Open[int](h, "test")
		ready := book.Due(tasks, start.Add(after))
		if len(ready) == 0 {
			return "-"
		}
		require.NoError(t, book.Take(start.Add(after), ready[0]))
		return ready[0].Key
	}
	three := func(after time.Duration) string {
		return tick(after) + tick(after+time.Minute) + tick(after+2*time.Minute)
	}
	assert.Equal(t, "ab-", three(0))
	assert.Equal(t, "ab-", three(100*time.Hour), "missed turns are not made up")
	assert.Equal(t, "ab-", three(time.Hour), "a clock set back does not stop the schedule")
}
