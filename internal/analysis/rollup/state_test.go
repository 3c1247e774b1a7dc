package rollup

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"longhaul/internal/row"
)

func TestHowADirectionIsNow(t *testing.T) {
	now := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	ago := func(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }
	well, loaded, byHand := burst(ago(1), 20, 100), burst(ago(0), 5, 900), burst(ago(0), 20, 100)
	loaded.Loaded, byHand.Trigger = true, row.Manual
	failed := func(status row.Status) row.Row {
		return row.Throughput{Attempt: attempt(ago(5), status), Profile: "default"}
	}
	s := siteWith(t, "", "objectives: {throughput: 50M, rtt: 150ms, loss: 1%}")
	for name, c := range map[string]struct {
		rows   []row.Row
		health row.Health
		phrase string
	}{
		"never measured":             {nil, row.Unknown, "silent"},
		"first pings, no test yet":   {[]row.Row{well}, row.Healthy, "healthy"},
		"the node died":              {[]row.Row{burst(ago(5), 20, 100), test(ago(5), 90e6)}, row.Unknown, "silent"},
		"only pinged by hand":        {[]row.Row{byHand}, row.Unknown, "silent"},
		"its clock ran a day ahead":  {[]row.Row{burst(ago(-1440), 20, 100)}, row.Unknown, "silent"},
		"fping is missing":           {[]row.Row{row.Latency{Attempt: attempt(ago(0), row.ToolMissing)}}, row.Unknown, "no_ping"},
		"cut just after a test":      {[]row.Row{burst(ago(2), 20, 100), test(ago(1), 90e6), burst(ago(0), 0, 0)}, row.Unhealthy, "down"},
		"a late row changes nothing": {[]row.Row{burst(ago(0), 0, 0), well}, row.Unhealthy, "down"},
		"only pings are blocked":     {[]row.Row{burst(ago(0), 0, 0), test(ago(30), 90e6)}, row.Healthy, "healthy"},
		"stray pings, seen twice":    {[]row.Row{burst(ago(0), 18, 100), burst(ago(0), 18, 100)}, row.Healthy, "healthy"},
		"loss":                       {[]row.Row{well, burst(ago(0), 17, 100)}, row.Degraded, "lossy"},
		"loss and delay of our own":  {[]row.Row{well, loaded}, row.Healthy, "healthy"},
		"delay":                      {[]row.Row{burst(ago(0), 20, 151)}, row.Degraded, "delayed"},
		"slow":                       {[]row.Row{well, test(ago(30), 49e6)}, row.Degraded, "slow"},
		"a refused test":             {[]row.Row{well, test(ago(60), 90e6), failed(row.Refused)}, row.Degraded, "test_failed"},
		"a busy peer":                {[]row.Row{well, test(ago(60), 90e6), failed(row.Busy)}, row.Healthy, "healthy"},
		"tests have stopped":         {[]row.Row{well, test(ago(200), 90e6)}, row.Unknown, "overdue"},
	} {
		latest := NewLatest()
		latest.Observe(c.rows, now)
		paths, nodes := latest.States(s, nil, now)
		assert.Equal(t, c.health, paths[0].Health, name)
		assert.Equal(t, "state."+c.phrase, paths[0].Phrase, name)
		if c.health == row.Unknown {
			assert.Nil(t, paths[0].BPS, name)
		}
		assert.Len(t, nodes, 1, "%s: a far end that never reports is not a silent node", name)
		assert.Equal(t, c.phrase == "silent", nodes[0].Health == row.Unknown, name)
	}
}
