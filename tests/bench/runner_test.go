package bench

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/api"
	"longhaul/internal/home"
	"longhaul/internal/hub/hubtest"
	"longhaul/internal/hub/pauses"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
	"longhaul/probes/agent"
	"longhaul/tests/lab"
)

// BenchmarkProbeOverhead times `longhaul probe throughput`, lease and evidence included,
// against a bare iperf3 of the same length and ramp-up whose server is already running.
func BenchmarkProbeOverhead(b *testing.B) {
	for _, rtt := range []time.Duration{time.Millisecond, 50 * time.Millisecond, 166 * time.Millisecond} {
		b.Run(fmt.Sprint("rtt=", rtt), func(b *testing.B) {
			l := lab.Start(b, lab.Pair(lab.Shape{Delay: unit.Duration(rtt / 2), Rate: 25 * unit.Mbps}))
			siteFile := func() string {
				path := filepath.Join(b.TempDir(), "site.yml")
				require.NoError(b, home.Write(path, fmt.Appendf(nil,
					"nodes: {a: {address: %s}, b: {address: %s}}\npaths: [{between: [a, b]}]\nprofiles: {p: {duration: 2s, congestion: cubic}}", l.IPv4("a"), l.IPv4("b"))))
				return path
			}
			l.Serve("b", site.AgentPort, lab.Longhaul(b), "agent", "--site", siteFile())
			l.Serve("b", site.Iperf3Port, "iperf3", "-s")
			l.Run("a", "ping", "-c1", l.IPv4("b")) // neither is to pay for ARP
			var probe, bare []float64
			for range 5 {
				began := time.Now()
				rows, err := row.Decode([]byte(l.Run("a", lab.Longhaul(b), "probe", "throughput", "--site", siteFile())))
				probe = append(probe, time.Since(began).Seconds())
				require.NoError(b, err)
				test := row.Only[row.Throughput](rows)[0]
				require.NoError(b, test.Err())
				began = time.Now()
				l.Run("a", "iperf3", "-c", l.IPv4("b"), "-J", "-C", "cubic", "-t", "2", "-O", fmt.Sprint(*test.RampUpSeconds))
				bare = append(bare, time.Since(began).Seconds())
			}
			b.ReportMetric(stats.Median(bare), "bare-s")
			b.ReportMetric(stats.Median(probe)-stats.Median(bare), "added-s")
		})
	}
}

// BenchmarkJobOverhead times one-second tests on loopback from queuing to result, beyond the time that they load the path.
func BenchmarkJobOverhead(b *testing.B) {
	hub := hubtest.Start(b, `
nodes: {a: {address: 127.0.0.81, port: 18471}, b: {address: 127.0.0.82, port: 18471, test_ports: 15210-15219}}
paths: [{between: [a, b]}]
profiles: {p: {duration: 1s, rate: 10M}}`, pauses.Mount)
	ctx, stop := context.WithCancel(b.Context())
	ended := make(chan error)
	go func() { ended <- agent.Run(ctx, hub.Home, &row.Printer{Out: io.Discard}) }()
	var added []float64
	for range 9 {
		began := time.Now()
		job, err := hub.Operator.QueueJob(ctx, api.Job{Kind: api.ThroughputJob, Direction: row.Direction{Src: "a", Dst: "b"}, Trigger: row.Sweep})
		for err == nil && !job.Over() {
			job, err = hub.Operator.AwaitJob(ctx, job.ID, job.State)
		}
		require.NoError(b, err)
		rows, err := job.Rows()
		require.NoError(b, err)
		test := row.Only[row.Throughput](rows)[0]
		require.NoError(b, test.Err())
		added = append(added, time.Since(began).Seconds()-*test.LinkSeconds)
	}
	stop()
	require.NoError(b, <-ended)
	b.ReportMetric(stats.Median(added), "added-s")
}
