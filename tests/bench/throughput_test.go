package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
	"longhaul/probes/iperf3"
	"longhaul/tests/lab"
)

// BenchmarkThroughputAgainstBare takes turns between `longhaul probe throughput --target`
// and a bare iperf3 of the same length and ramp-up, against one plain server.
func BenchmarkThroughputAgainstBare(b *testing.B) {
	shaped := func(rtt time.Duration) lab.Shape {
		return lab.Shape{Delay: unit.Duration(rtt / 2), Rate: 25 * unit.Mbps, Queue: 300_000}
	}
	for _, c := range []struct {
		name  string
		shape lab.Shape
		turns int
	}{{"veth", lab.Shape{}, 11}, {"rtt=50ms", shaped(50 * time.Millisecond), 3}, {"rtt=250ms", shaped(250 * time.Millisecond), 3}} {
		b.Run(c.name, func(b *testing.B) {
			l, longhaul := lab.Start(b, lab.Pair(c.shape)), lab.Longhaul(b)
			l.Serve("b", site.Iperf3Port, "iperf3", "--server")
			var added, ratios []float64
			for range c.turns {
				began := time.Now()
				printed := l.Run("a", longhaul, "probe", "throughput", "--target", l.IPv4("b"), "--congestion", "cubic", "--duration", "3s")
				probeTook := time.Since(began)
				rows, err := row.Decode([]byte(printed))
				require.NoError(b, err)
				test := row.Only[row.Throughput](rows)[0]
				require.NoError(b, test.Err())

				began = time.Now()
				printed = l.Run("a", "iperf3", "-J", "-c", l.IPv4("b"), "-C", "cubic", "-t", "3", "-O", fmt.Sprint(*test.RampUpSeconds))
				added = append(added, (probeTook - time.Since(began)).Seconds())
				runs, err := iperf3.Parse([]byte(printed))
				require.NoError(b, err)
				require.NoError(b, runs[0].Err())
				ratios = append(ratios, *test.BPS/float64(*runs[0].Transfers[0].Received))
			}
			b.ReportMetric(stats.Median(added), "added-s")
			b.ReportMetric(stats.Median(ratios), "rate/bare")
		})
	}
}
