package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/stack"
	"longhaul/tests/lab"
	"longhaul/tests/stack/stacktest"
)

// BenchmarkNodeMemory follows a joined node through three ticks of the default schedule, in which it
// starts every probe of a path. PSS counts once a page that several of its processes map.
func BenchmarkNodeMemory(b *testing.B) {
	hub := stacktest.New(b, lab.Pair(lab.Shape{}))
	hub.Write(`
services: {partners: {listen: 0.0.0.0}}
nodes: {a: {address: 198.18.1.1}, b: {address: 198.18.1.2}}
paths: [{between: [b, a]}]
profiles: {capped: {rate: 50M}}`)
	hub.Run("up")
	node := hub.Partner("b")
	said, err := node.Join(hub.Run("invite", "b"))
	require.NoError(b, err, said)
	var rss, pss, peak float64
	for end := time.Now().Add(150 * time.Second); time.Now().Before(end); time.Sleep(200 * time.Millisecond) {
		rss, pss = 0, 0
		for service, pids := range stack.Processes(node.Home) {
			if serviceRSS, servicePSS := megabytesOf(pids); len(pids) > 0 {
				b.ReportMetric(servicePSS, service+"-PSS-MB")
				rss, pss = rss+serviceRSS, pss+servicePSS
			}
		}
		peak = max(peak, pss)
	}
	hub.AwaitRows(2, "SELECT bps FROM throughput WHERE ok = 1")
	b.ReportMetric(rss, "idle-RSS-MB")
	b.ReportMetric(pss, "idle-PSS-MB")
	b.ReportMetric(peak, "peak-PSS-MB")
	assert.Less(b, pss, 100.0)
}
