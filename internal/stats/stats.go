// Package stats holds the one definition of each descriptive statistic, so that
// probes, rollups and reports agree.
package stats

import (
	"math"
	"slices"
)

// Summary describes a sample.
type Summary struct {
	Count                           int
	Min, P25, Median, P75, P90, Max float64
	Mean, SD                        float64
}

// IQR is the interquartile range.
func (s Summary) IQR() float64 { return s.P75 - s.P25 }

// Summarize leaves values as they are. An empty sample gives the zero Summary.
func Summarize(values []float64) Summary {
	if len(values) == 0 {
		return Summary{}
	}
	sorted := Sorted(values)
	s := Summary{
		Count: len(sorted), Min: sorted[0], Max: sorted[len(sorted)-1], Mean: Mean(sorted),
		P25: Quantile(sorted, 0.25), Median: Quantile(sorted, 0.5),
		P75: Quantile(sorted, 0.75), P90: Quantile(sorted, 0.9),
	}
	for _, value := range sorted {
		s.SD += (value - s.Mean) * (value - s.Mean)
	}
	s.SD = math.Sqrt(s.SD / float64(max(s.Count-1, 1)))
	return s
}

// Sorted returns an ascending copy.
func Sorted(values []float64) []float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return sorted
}

// Quantile interpolates between the nearest ranks of an ascending sample, as
// spreadsheets do. It is NaN for an empty one.
func Quantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	rank := q * float64(len(sorted)-1)
	below := int(rank)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + (rank-float64(below))*(sorted[above]-sorted[below])
}

// Median is NaN for an empty sample.
func Median(values []float64) float64 { return Quantile(Sorted(values), 0.5) }

// Mean is NaN for an empty sample.
func Mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
