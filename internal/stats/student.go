package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// StudentT is how many standard errors a two-sided interval of the given confidence reaches each way.
func StudentT(confidence, freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 1-confidence)
	return math.Sqrt(freedom * (1 - x) / x)
}

// Spread is the variance of an estimate, with its degrees of freedom.
type Spread struct{ Variance, Freedom float64 }

// SpreadOfMean needs a sample of at least two.
func (s Summary) SpreadOfMean() Spread {
	return Spread{Variance: s.SD * s.SD / float64(s.Count), Freedom: float64(s.Count - 1)}
}

// Plus is the spread of the sum or difference of two independent estimates, by Welch and Satterthwaite.
func (s Spread) Plus(other Spread) Spread {
	sum := s.Variance + other.Variance
	if sum == 0 {
		return Spread{Freedom: s.Freedom + other.Freedom}
	}
	return Spread{Variance: sum, Freedom: sum * sum / (s.Variance*s.Variance/s.Freedom + other.Variance*other.Variance/other.Freedom)}
}

// Margin is half the width of the interval that has the given confidence.
func (s Spread) Margin(confidence float64) float64 {
	return StudentT(confidence, s.Freedom) * math.Sqrt(s.Variance)
}
