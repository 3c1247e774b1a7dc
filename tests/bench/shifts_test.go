package bench

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/analysis/shift"
	"longhaul/internal/stats"
)

type labelledSeries struct {
	values []float64
	labels []int
}

// readLabelledSeries reads lines of epoch;rtt;cp, where an RTT below zero is missing.
func readLabelledSeries(b *testing.B) (all []labelledSeries) {
	files, err := filepath.Glob("../../../shared/corpus/rtt-shifts/*.csv")
	if require.NoError(b, err); len(files) == 0 {
		b.Skip("the labelled RTT series of Shao et al. are not beside the checkout")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(b, err)
		var series labelledSeries
		for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
			cells := strings.Split(strings.TrimSpace(line), ";")
			rtt, err := strconv.ParseFloat(cells[1], 64)
			if require.NoError(b, err); rtt <= 0 {
				rtt = math.NaN()
			}
			if series.values = append(series.values, rtt); cells[2] == "1" {
				series.labels = append(series.labels, i)
			}
		}
		all = append(all, series)
	}
	return all
}

type shiftScores struct{ precision, recall, f2 []float64 }

// add pairs shifts one to one with labels at most 2 samples away.
func (s *shiftScores) add(labels []int, found []shift.Shift) {
	paired, next := 0.0, 0
	for _, label := range labels {
		for next < len(found) && found[next].Row < label-2 {
			next++
		}
		if next < len(found) && found[next].Row <= label+2 {
			paired, next = paired+1, next+1
		}
	}
	s.precision = append(s.precision, paired/float64(max(len(found), 1)))
	s.recall = append(s.recall, paired/float64(len(labels)))
	s.f2 = append(s.f2, 5*paired/float64(4*len(labels)+len(found)))
}

// meritWithout is the mean F2 of the other series, less any shortfall of their median precision from 0.65.
func (s *shiftScores) meritWithout(left int) float64 {
	others := func(all []float64) []float64 { return slices.Delete(slices.Clone(all), left, left+1) }
	return stats.Mean(others(s.f2)) - max(0, 0.65-stats.Median(others(s.precision)))
}

func (s *shiftScores) report(b *testing.B, name string) {
	b.ReportMetric(stats.Median(s.precision), name+"-precision")
	b.ReportMetric(stats.Median(s.recall), name+"-recall")
	b.ReportMetric(stats.Median(s.f2), name+"-F2")
}

// BenchmarkShifts scores the shipped detector, and then each series with the settings that the other 24 would choose.
func BenchmarkShifts(b *testing.B) {
	all := readLabelledSeries(b)
	var slowest time.Duration
	score := func(detector shift.Detector) (scores shiftScores) {
		for _, series := range all {
			began := time.Now()
			scores.add(series.labels, detector.Find(series.values))
			if detector == shift.Tuned {
				slowest = max(slowest, time.Since(began))
			}
		}
		return scores
	}
	for b.Loop() {
		var grid []shiftScores
		for _, penalty := range []float64{10, 14, 18, 24, 32} {
			for _, step := range []float64{0.0025, 0.005, 0.0075, 0.01} {
				grid = append(grid, score(shift.Detector{Penalty: penalty, Step: step}))
			}
		}
		var held shiftScores
		for i := range all {
			best := slices.MaxFunc(grid, func(x, y shiftScores) int { return cmp.Compare(x.meritWithout(i), y.meritWithout(i)) })
			held = shiftScores{append(held.precision, best.precision[i]), append(held.recall, best.recall[i]), append(held.f2, best.f2[i])}
		}
		held.report(b, "cross-validated")
		shipped := score(shift.Tuned)
		shipped.report(b, "shipped")
	}
	b.ReportMetric(slowest.Seconds(), "slowest-series-s")
}
