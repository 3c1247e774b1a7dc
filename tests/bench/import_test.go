package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/hub/hubtest"
	"longhaul/tests/lab"
)

// BenchmarkImport stores copies of a real 10 s, 4-stream iperf3 result, each with a time of its own.
func BenchmarkImport(b *testing.B) {
	l := lab.Start(b, lab.Pair(lab.Shape{}))
	l.Serve("b", 5201, "iperf3", "-s")
	saved := l.Run("a", "iperf3", "-c", l.IPv4("b"), "-J", "-t", "10", "-P", "4", "-b", "5M")
	stamp := regexp.MustCompile(`"timesecs":\s*\d+`)
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count, "-files"), func(b *testing.B) {
			h, folder := hubtest.Start(b, "nodes: {a: {address: 127.0.0.1}, b: {address: 127.0.0.2}}\npaths: [between: [a, b]]"), b.TempDir()
			for i := range count {
				text := stamp.ReplaceAllString(saved, fmt.Sprint(`"timesecs": `, 1_760_000_000+i*3600))
				require.NoError(b, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".json")), []byte(text), 0o600))
			}
			command, start := exec.Command(lab.Longhaul(b), "import", "--site", h.Home.SiteFile, "--src", "a", "--dst", "b", folder), time.Now()
			said, err := command.CombinedOutput()
			require.NoError(b, err, "%s", said)
			require.Contains(b, string(said), fmt.Sprintf("Rows stored: %d.", count))
			b.ReportMetric(time.Since(start).Seconds(), "s")
			b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1000, "MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}
