package normal_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/analysis/normal"
	"longhaul/internal/site"
)

func TestNormalFollowsTheLocalClockAndForgets(t *testing.T) {
	for _, zone := range []string{"Europe/Madrid", "Asia/Kolkata", "America/St_Johns"} {
		s, err := site.Parse("nodes: {a: {address: 127.0.0.1}}\ntimezone: " + zone)
		require.NoError(t, err)
		calendar := normal.NewCalendar(s)
		view := normal.View{History: &normal.History{}, Counts: func(time.Time) bool { return true }}
		at := time.Date(2027, 2, 1, 0, 40, 0, 0, s.Zone())
		for ; at.Month() < time.April; at = at.Add(time.Hour) { // across a change of the clocks
			value := float64(1 + at.Hour())
			if s.DayType(at) == site.Weekend {
				value += 100
			}
			view.Put(calendar.Hour(at).Start, value)
		}
		thursday, saturday := time.Date(2027, 4, 1, 13, 59, 0, 0, s.Zone()), time.Date(2027, 4, 3, 13, 0, 0, 0, s.Zone())
		assert.Equal(t, normal.Normal{Samples: 25, Level: 14}, view.Normal(calendar.Hour(thursday), 0), zone)
		assert.Equal(t, normal.Normal{Samples: 10, Level: 114}, view.Normal(calendar.Hour(saturday), 0), zone)

		later := calendar.Hour(thursday.Add(normal.Span))
		view.Put(later.Start, 1)
		assert.False(t, view.Normal(later, 3).Learnt(), zone)
	}
}
