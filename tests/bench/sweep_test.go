package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"longhaul/internal/api"
	"longhaul/internal/home"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
	"longhaul/tests/lab"
)

// sweepSite is one whole stack on host a, with a link to each far end b0, b1, and so on.
// Host a is a node on each link, a0, a1, and so on, so that the paths can be swept at once.
type sweepSite struct {
	*lab.Test
	b    *testing.B
	file string
}

func startSweepSite(b *testing.B, shapes []lab.Shape, sweeps string) sweepSite {
	scenario, nodes, paths := lab.Scenario{Seed: 1}, "", ""
	for i, shape := range shapes {
		scenario.Links = append(scenario.Links, lab.Link{Between: [2]string{"a", fmt.Sprint("b", i)}, Shape: shape})
		nodes += fmt.Sprintf("  a%d: {address: 198.18.%d.1}\n  b%[1]d: {address: 198.18.%[2]d.2}\n", i, i+1)
		paths += fmt.Sprintf("  - between: [a%d, b%[1]d]\n", i)
	}
	write := func() string {
		file := filepath.Join(b.TempDir(), "site.yml")
		text := "schedule: {throughput: off, one_way: off, mtu: off}\nnodes:\n" + nodes + "paths:\n" + paths + "sweeps:\n" + sweeps
		require.NoError(b, home.Write(file, []byte(text)))
		return file
	}
	s := sweepSite{b: b, file: write()}
	s.Test = lab.Start(b, scenario)
	for i := range shapes {
		s.Serve(fmt.Sprint("b", i), site.AgentPort, lab.Longhaul(b), "agent", "--site", write())
	}
	s.Run("a", lab.Longhaul(b), "up", "--site", s.file)
	return s
}

// sweep runs sweeps side by side through Node-RED.
func (s sweepSite) sweep(names ...string) []api.SweepResult {
	results, binary := make([]api.SweepResult, len(names)), lab.Longhaul(s.b)
	var group errgroup.Group
	for i, name := range names {
		group.Go(func() error {
			var progress strings.Builder
			command := s.Command(s.b.Context(), "a", binary, "sweep", "run", name, "--json", "--site", s.file)
			command.Stderr = &progress
			output, err := command.Output()
			if err != nil {
				return fmt.Errorf("%w\n%s", err, &progress)
			}
			return json.Unmarshal(output, &results[i])
		})
	}
	require.NoError(s.b, group.Wait())
	return results
}

func cellNamed(b *testing.B, result api.SweepResult, name string) row.SweepCell {
	i := slices.IndexFunc(result.Cells, func(cell row.SweepCell) bool { return cell.Cell == name && cell.BPS != nil })
	require.GreaterOrEqual(b, i, 0, "sweep %s did not measure %s", result.Sweep, name)
	return result.Cells[i]
}

func shapeOf(rtt time.Duration, rate unit.Rate, queue unit.Size, loss unit.Percent) lab.Shape {
	return lab.Shape{Delay: unit.Duration(rtt / 2), Rate: rate, Queue: queue, Loss: loss}
}

// BenchmarkSweepStudies recovers three of the studies' findings.
func BenchmarkSweepStudies(b *testing.B) {
	s := startSweepSite(b, []lab.Shape{
		shapeOf(100*time.Millisecond, 50*unit.Mbps, 0, 0),
		shapeOf(166*time.Millisecond, 25*unit.Mbps, 300_000, 0),
		shapeOf(40*time.Millisecond, 200*unit.Mbps, 0, 0.1),
	}, `
  halving: {between: [a0, b0], direction: out, window: [64K, 128K, 256K], congestion: [cubic], duration: 5s, rounds: 3}
  knee: {between: [a1, b1], direction: out, streams: [10], window: [8K, 16K, 32K, 44K, 55K, 64K, 128K, 256K], congestion: [cubic]}
  loss: {between: [a2, b2], direction: out, congestion: [bbr, cubic], rounds: 3}`)
	results := s.sweep("halving", "knee", "loss")
	ratio := func(result api.SweepResult, over, under string) float64 {
		return *cellNamed(b, result, over).BPS / *cellNamed(b, result, under).BPS
	}
	b.ReportMetric(ratio(results[0], "1 × 128 KiB cubic", "1 × 256 KiB cubic"), "128K/256K")
	b.ReportMetric(ratio(results[0], "1 × 64 KiB cubic", "1 × 128 KiB cubic"), "64K/128K")
	knee := results[1].Best[0]
	require.NotNil(b, knee.KneeBytes, knee.Summary)
	b.ReportMetric(float64(*knee.KneeBytes)/10/1024, "knee-KiB")
	b.ReportMetric(*knee.KneeRTTMs, "knee-ms")
	b.ReportMetric(*cellNamed(b, results[1], "10 × 256 KiB cubic").LoadedRTTMs, "256K-ms")
	b.ReportMetric(*knee.FitR2, "R2")
	b.ReportMetric(ratio(results[2], "1 × auto bbr", "1 × auto cubic"), "bbr/cubic")
}

// BenchmarkAdaptiveSearch sets adaptive search against three rounds of the full grid, on ten seeded paths.
func BenchmarkAdaptiveSearch(b *testing.B) {
	// No loss stops these sweeps, so that the full grid is known even where BBR's heaviest cells overrun a short queue.
	const grid = "direction: out, streams: [1, 2, 4, 8], window: [16K, 64K, 256K], congestion: [cubic, bbr], duration: 4s, gap: 500ms, stop: {loss: 100%}"
	random := rand.New(rand.NewPCG(6, 0))
	var shapes []lab.Shape
	var sweeps string
	var full, adaptive []string
	for i := range 10 {
		rtt, rate := time.Duration(20+random.IntN(41))*time.Millisecond, unit.Rate(8+random.IntN(23))*unit.Mbps
		queue := unit.Size(float64(tcpmath.BDP(rate, rtt)) * (0.5 + 1.5*random.Float64()))
		shapes = append(shapes, shapeOf(rtt, rate, queue, []unit.Percent{0, 0, 0.05, 0.3}[random.IntN(4)]))
		full, adaptive = append(full, fmt.Sprint("full", i)), append(adaptive, fmt.Sprint("adaptive", i))
		sweeps += fmt.Sprintf("  full%d: {between: [a%[1]d, b%[1]d], %s, rounds: 3}\n  adaptive%[1]d: {between: [a%[1]d, b%[1]d], %[2]s, search: adaptive}\n", i, grid)
	}
	s := startSweepSite(b, shapes, sweeps)
	searches, truths := s.sweep(adaptive...), s.sweep(full...)
	var hits float64
	var shares, reached []float64
	for i, truth := range truths {
		pick := searches[i].Best[0].Recommended
		shares = append(shares, 100*searches[i].LinkSeconds/truth.LinkSeconds)
		reached = append(reached, 100**cellNamed(b, truth, pick).BPS/truth.Best[0].FastestBPS)
		if reached[i] >= 95 {
			hits++
		}
		b.Logf("%v, %s each way, loss %v: %s in %d tests, %.1f %% of the best; the grid recommends %s",
			shapes[i].Rate, shapes[i].Delay, shapes[i].Loss, pick, searches[i].Tests, reached[i], truth.Best[0].Recommended)
	}
	b.ReportMetric(hits, "of-10-within-5%")
	b.ReportMetric(slices.Min(reached), "worst-%-of-best")
	b.ReportMetric(stats.Mean(shares), "mean-%-link-time")
	b.ReportMetric(slices.Max(shares), "most-%-link-time")
}

// BenchmarkSweepOverhead times a sweep's cells, less their idle gaps, against a bare iperf3 of the same length and ramp-up.
func BenchmarkSweepOverhead(b *testing.B) {
	for _, rtt := range []time.Duration{20 * time.Millisecond, 166 * time.Millisecond} {
		b.Run(fmt.Sprint("rtt=", rtt), func(b *testing.B) {
			s := startSweepSite(b, []lab.Shape{shapeOf(rtt, 25*unit.Mbps, 0, 0)},
				"  timed: {between: [a0, b0], direction: out, window: [16K, 24K, 32K, 48K], congestion: [cubic], duration: 2s, gap: 1s, rounds: 3}")
			began := time.Now()
			result := s.sweep("timed")[0]
			assert.Equal(b, 12, result.Tests)
			cell, loaded := (time.Since(began).Seconds()-11)/12, result.LinkSeconds/12
			s.Serve("b0", site.Iperf3Port, "iperf3", "-s")
			began = time.Now()
			for range 3 {
				s.Run("a", "iperf3", "-c", s.IPv4("b0"), "-C", "cubic", "-w", "32K", "-t", "2", "-O", fmt.Sprintf("%.0f", loaded-2))
			}
			bare := time.Since(began).Seconds() / 3
			b.ReportMetric(bare, "bare-s")
			b.ReportMetric(cell-bare, "added-s")
			b.ReportMetric(cell-loaded, "unloaded-s")
		})
	}
}
