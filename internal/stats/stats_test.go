package stats_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"longhaul/internal/stats"
)

func TestSummarize(t *testing.T) {
	values := []float64{9, 2, 4, 4, 5, 4, 7, 5}
	got := stats.Summarize(values)
	assert.InDeltaSlice(t, []float64{2, 4, 4.5, 5.5, 7.6, 9, 5, math.Sqrt(32.0 / 7)},
		[]float64{got.Min, got.P25, got.Median, got.P75, got.P90, got.Max, got.Mean, got.SD}, 1e-9)
	assert.Equal(t, 9.0, values[0], "the sample keeps its order")
	assert.Equal(t, stats.Summary{Count: 1, Min: 3, P25: 3, Median: 3, P75: 3, P90: 3, Max: 3, Mean: 3}, stats.Summarize([]float64{3}))
	assert.True(t, math.IsNaN(stats.Median(nil)))
}
