package shift

import (
	"math"
	"slices"

	"longhaul/internal/stats"
)

// regime is one way for a stretch of the series to behave: a level, a spread, and a share of zeros.
type regime struct {
	level, spread float64
	// The costs, as negative log-likelihood, of a zero and of a sample that is on the level.
	ofZero, onLevel float64

	cost  float64 // of the best reading of the series so far that ends in this regime
	start int     // where that reading entered it
}

// costOf follows Student's t with 2 degrees of freedom, so that a stray sample proves little.
func (r *regime) costOf(value float64) float64 {
	if value == 0 {
		return r.ofZero
	}
	z := (value - r.level) / r.spread
	return r.onLevel + 1.5*math.Log(1+z*z/2)
}

// maxLevels bounds the work on a series that roams far beyond its noise.
const maxLevels = 200

// regimesOf offers the levels that the series visits, each quiet, restless and wild.
// Slight loss shows in how often a sample is not zero, so zeros are a matter apart.
func regimesOf(values []float64, grain float64) []regime {
	others, zeroShares := slices.DeleteFunc(slices.Clone(values), func(value float64) bool { return value == 0 }), []float64{0}
	if len(others) < len(values) {
		zeroShares = []float64{0.01, 0.3, 0.7, 0.98}
	}
	var visited []float64
	for block := range slices.Chunk(others, 5) {
		visited = append(visited, stats.Median(block))
	}
	slices.Sort(visited)
	var regimes []regime
	for _, spread := range []float64{grain, 4 * grain, 16 * grain} {
		levels := apart(visited, spread/2)
		for gap := spread; len(levels) > maxLevels; gap *= 2 {
			levels = apart(visited, gap)
		}
		for _, level := range levels {
			for _, zeros := range zeroShares {
				regimes = append(regimes, regime{level: level, spread: spread, ofZero: -math.Log(zeros), onLevel: math.Log(spread / grain / (1 - zeros))})
			}
		}
	}
	return regimes
}

// apart thins ascending levels until none is within gap of the one before.
func apart(levels []float64, gap float64) []float64 {
	kept := []float64{levels[0]}
	for _, level := range levels {
		if level-kept[len(kept)-1] >= gap {
			kept = append(kept, level)
		}
	}
	return kept
}

// segment finds the likeliest sequence of regimes (Viterbi), each change costing
// penalty, and gives the edges of its stretches from 0 to len(values).
func segment(values []float64, regimes []regime, penalty float64) []int {
	starts := make([]int, len(values))
	best := 0.0
	for i, value := range values {
		change := best + penalty
		best = math.Inf(1)
		for k := range regimes {
			r := &regimes[k]
			if r.cost > change {
				r.cost, r.start = change, i
			}
			if r.cost += r.costOf(value); r.cost < best {
				best, starts[i] = r.cost, r.start
			}
		}
	}
	edges := []int{len(values)}
	for end := len(values); end > 0; end = starts[end-1] {
		edges = append(edges, starts[end-1])
	}
	slices.Reverse(edges)
	return edges
}
