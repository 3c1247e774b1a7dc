package site_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/site"
)

func TestTheStudiesGrids(t *testing.T) {
	for name, cells := range map[string]int{"study1": 12, "study2": 40, "study3": 35} {
		s, err := site.Open(filepath.Join("../../examples", name+".yml"))
		require.NoError(t, err)
		assert.Len(t, s.Sweeps[name].Profiles(), cells)
	}
}

func TestSweepHours(t *testing.T) {
	s, err := site.Parse(`
timezone: Europe/Madrid
calendar: {holidays: [2027-03-29]}
nodes: {a: {address: 127.0.0.1}, b: {address: 127.0.0.2}}
paths: [{between: [a, b]}]
sweeps:
  s:
    between: [a, b]
    hours: {workday: [22-6:30, 13:00 - 13:05], holiday: all}`)
	require.NoError(t, err)
	const layout = "Jan 2 15:04 2006"
	for _, c := range []struct {
		now    string
		length time.Duration
		want   string
	}{
		{"Mar 24 03:00", time.Minute, "Mar 24 03:00 2027, Mar 24 06:30 2027"},
		{"Mar 24 12:00", time.Minute, "Mar 24 13:00 2027, Mar 24 13:05 2027"},
		{"Mar 24 12:00", 10 * time.Minute, "Mar 24 22:00 2027, Mar 25 06:30 2027"},
		{"Mar 26 23:59", 2 * time.Minute, "Mar 29 00:00 2027, Mar 30 06:30 2027"}, // over a weekend on which the clocks change
	} {
		now, err := time.ParseInLocation(layout, c.now+" 2027", s.Zone())
		require.NoError(t, err)
		opens, closes := s.Sweeps["s"].Hours.Next(s, now, c.length)
		assert.Equal(t, c.want, opens.Format(layout)+", "+closes.Format(layout))
	}
}
