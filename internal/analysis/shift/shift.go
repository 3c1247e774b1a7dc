// Package shift finds where a series steps from one level to another. It knows
// no unit: every threshold is a share of the series' own level or noise.
package shift

import (
	"math"
	"strconv"

	"longhaul/internal/stats"
)

// Shift is one step.
type Shift struct {
	Row    int     `json:"row"` // of the first sample of the new level
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// Detector holds the two figures that are tuned.
type Detector struct {
	// Penalty is the evidence that a shift must bring, in natural log-likelihood.
	Penalty float64
	// Step is the least shift that counts, as a share of the level.
	Step float64
}

// Tuned is the detector of the command and of the hub.
var Tuned = Detector{Penalty: 18, Step: 0.005}

// Find gives the shifts of a series in order. A missing value is NaN.
func (d Detector) Find(series []float64) []Shift {
	var rows []int
	var values []float64
	for i, value := range series {
		if !math.IsNaN(value) {
			rows, values = append(rows, i), append(values, value)
		}
	}
	if len(values) < 2 {
		return nil
	}
	noise := noiseOf(values)
	if noise == 0 {
		return nil
	}
	grain := max(noise, d.Step/3*math.Abs(stats.Median(values)))
	edges := segment(values, regimesOf(values, grain), d.Penalty)
	var shifts []Shift
	before := Level(values[:edges[1]])
	for i := 1; i < len(edges)-1; i++ {
		after := Level(values[edges[i]:edges[i+1]])
		if math.Abs(after-before) >= max(noise/2, d.Step*math.Abs(before)) {
			shifts = append(shifts, Shift{Row: rows[edges[i]], Before: rounded(before), After: rounded(after)})
		}
		before = after
	}
	return shifts
}

// rounded keeps seven digits, which is more than any measurement has.
func rounded(level float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(level, 'g', 7, 64), 64)
	return short
}

// noiseOf is the median move from one sample to the next. Where most samples
// are equal, as with loss, it is the mean move.
func noiseOf(values []float64) float64 {
	moves := make([]float64, len(values)-1)
	for i := range moves {
		moves[i] = math.Abs(values[i+1] - values[i])
	}
	if median := stats.Median(moves); median > 0 {
		return median
	}
	return stats.Mean(moves)
}

// Level is the mean without the highest and lowest tenth. Unlike the median, it
// moves when loss begins to touch a minority of the samples.
func Level(values []float64) float64 {
	cut := len(values) / 10
	return stats.Mean(stats.Sorted(values)[cut : len(values)-cut])
}
