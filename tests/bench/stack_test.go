package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/stack"
	"longhaul/tests/lab"
	"longhaul/tests/stack/stacktest"
)

// BenchmarkStartUpCold takes a fresh clone, with empty Go, npm and Longhaul caches, to a stored
// measurement. The distribution's packages stay installed. Only the obtaining has a route out.
func BenchmarkStartUpCold(b *testing.B) {
	folder := b.TempDir()
	clone := filepath.Join(folder, "clone")
	environment := append(os.Environ(), "GOFLAGS=-modcacherw", "GOCACHE="+folder+"/build", "GOMODCACHE="+folder+"/modules",
		"XDG_CACHE_HOME="+folder+"/cache", "npm_config_cache="+folder+"/npm", "MAKEFLAGS=")
	l := lab.Start(b, lab.Pair(lab.Shape{}))
	var total float64
	for _, step := range []struct {
		name    string
		command *exec.Cmd
	}{
		{"clone", exec.Command("git", "clone", "--quiet", "../..", clone)},
		{"build", exec.Command("make", "-C", clone, "build")},
		{"obtain", exec.Command("make", "-C", clone, "obtain")},
		{"up", l.Command(b.Context(), "a", "make", "-C", clone, "up")},
	} {
		step.command.Env = environment
		began := time.Now()
		said, err := step.command.CombinedOutput()
		require.NoError(b, err, "%s", said)
		total += time.Since(began).Seconds()
		b.ReportMetric(time.Since(began).Seconds(), step.name+"-s")
	}
	b.ReportMetric(total, "first-measurement-s")
	assert.LessOrEqual(b, total, 300.0)
}

// BenchmarkStartUpWarm starts a new site when all has been obtained.
func BenchmarkStartUpWarm(b *testing.B) {
	s := stacktest.New(b, lab.Pair(lab.Shape{}))
	s.Run("obtain")
	began := time.Now()
	s.Run("up")
	took := time.Since(began).Seconds()
	s.Await(func(c *assert.CollectT) { assert.NotEmpty(c, s.Query("SELECT bps FROM throughput")) })
	b.ReportMetric(took, "first-measurement-s")
	b.ReportMetric(time.Since(began).Seconds(), "first-throughput-s")
	assert.LessOrEqual(b, took, 30.0)
}

// BenchmarkStackMemory follows the starter site for three ticks, probes and tests included. RSS counts
// a page once for each process that maps it, and PSS once in all, so PSS is what the stack holds.
func BenchmarkStackMemory(b *testing.B) {
	s := stacktest.New(b, lab.Pair(lab.Shape{}))
	s.Run("up")
	var rss, pss, peakRSS, peakPSS float64
	for end := time.Now().Add(150 * time.Second); time.Now().Before(end); time.Sleep(200 * time.Millisecond) {
		rss, pss = 0, 0
		for service, pids := range stack.Processes(s.Home) {
			if service == "grafana" {
				continue
			}
			serviceRSS, servicePSS := megabytesOf(pids)
			b.ReportMetric(serviceRSS, service+"-RSS-MB")
			rss, pss = rss+serviceRSS, pss+servicePSS
		}
		peakRSS, peakPSS = max(peakRSS, rss), max(peakPSS, pss)
	}
	for name, value := range map[string]float64{"idle-RSS-MB": rss, "idle-PSS-MB": pss, "peak-RSS-MB": peakRSS, "peak-PSS-MB": peakPSS} {
		b.ReportMetric(value, name)
	}
	assert.Less(b, rss, 400.0)
	assert.Less(b, peakPSS, 400.0)
}

func megabytesOf(pids []int) (rss, pss float64) {
	for _, pid := range pids {
		if process, err := procfs.NewProc(pid); err == nil {
			memory, _ := process.ProcSMapsRollup() // a probe may have ended
			rss, pss = rss+float64(memory.Rss)/1e6, pss+float64(memory.Pss)/1e6
		}
	}
	return rss, pss
}
