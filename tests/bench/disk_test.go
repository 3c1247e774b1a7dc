package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/unit"
	"longhaul/probes/disk/disktest"
	"longhaul/tests/lab"
)

// BenchmarkTransferBottleneck compares the stages on paths whose bottleneck is known. On the
// long one, OpenSSH's own window of 2 MiB holds scp to 2 MiB a round trip, or 84 Mbit/s.
func BenchmarkTransferBottleneck(b *testing.B) {
	for _, path := range []struct {
		name  string
		shape lab.Shape
		scp   row.Bottleneck
	}{
		{"50M-20ms", lab.Shape{Rate: 50 * unit.Mbps, Delay: unit.Duration(10 * time.Millisecond)}, row.BottleneckNetwork},
		{"200M-200ms", lab.Shape{Rate: 200 * unit.Mbps, Delay: unit.Duration(100 * time.Millisecond)}, row.BottleneckApplication},
	} {
		b.Run(path.name, func(b *testing.B) {
			pair := disktest.Start(b, path.shape, "size: 128M")
			require.NoError(b, pair.Sysctl("a", "net.ipv4.tcp_wmem", "4096 16384 33554432"))
			require.NoError(b, pair.Sysctl("b", "net.ipv4.tcp_rmem", "4096 131072 33554432"))
			stages := pair.Compare("a", "b")
			for name, stage := range stages {
				require.NoError(b, stage.Err())
				b.ReportMetric(stage.BPS/1e6, string(name)+"-Mbit/s")
			}
			assert.Equal(b, row.BottleneckNetwork, stages[row.StageDiskToDisk].Bottleneck)
			assert.Equal(b, path.scp, stages[row.StageSCP].Bottleneck)
		})
	}
}
