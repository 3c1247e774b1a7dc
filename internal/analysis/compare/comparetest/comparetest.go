// Package comparetest makes synthetic pairs of series whose true difference is known.
package comparetest

import (
	"math"
	"math/rand/v2"
	"time"

	"longhaul/internal/analysis/compare"
	"longhaul/internal/site"
)

const noise = 0.2

// Design is how a pair comes about. Every series has a daily cycle, deeper on workdays, and 20 % noise.
type Design struct {
	Days int
	// Gain is the second side's true advantage, such as 0.15.
	Gain float64
	// Memory is the noise's correlation from one hour to the next.
	Memory float64
	// DayShare is the part of the noise's variance that lasts from midnight to midnight.
	DayShare float64
	// Interleaved sides cover the same days, and Shared is then the part of the variance that they have in common.
	Interleaved bool
	Shared      float64
	// Unequal samples the first side mostly by night, and the second less often and mostly by day.
	Unequal bool
}

// Pair gives hourly tests of both sides.
func (d Design) Pair(random *rand.Rand, s *site.Site) (sides [2]compare.Side) {
	start := time.Date(2027, 3, 1+random.IntN(7), random.IntN(24), 0, 0, 0, time.UTC)
	common := d.noise(random, start)
	for i := range sides {
		own, first := d.noise(random, start), i*d.Days*24
		if d.Interleaved {
			first = 0
		}
		for hour := first; hour < first+d.Days*24; hour++ {
			at := start.Add(time.Duration(hour)*time.Hour + time.Duration(i)*time.Minute)
			load := (1 + math.Cos(2*math.Pi*float64(at.Hour()-13)/24)) / 2
			if d.Unequal && random.Float64() > [2]float64{1 - 0.6*load, 0.2 + 0.5*load}[i] {
				continue
			}
			if s.DayType(at) != site.Workday {
				load /= 4
			}
			deviation := noise * (math.Sqrt(d.Shared)*common[hour] + math.Sqrt(1-d.Shared)*own[hour])
			sides[i].Samples = append(sides[i].Samples, compare.Sample{Time: at, BPS: 1e8 * (1 - load/2) * (1 + float64(i)*d.Gain) * math.Exp(deviation)})
		}
	}
	return sides
}

func (d Design) noise(random *rand.Rand, start time.Time) []float64 {
	series, hourly, daily := make([]float64, 2*d.Days*24), random.NormFloat64(), random.NormFloat64()
	for hour := range series {
		if hourly = d.Memory*hourly + math.Sqrt(1-d.Memory*d.Memory)*random.NormFloat64(); (start.Hour()+hour)%24 == 0 {
			daily = random.NormFloat64()
		}
		series[hour] = math.Sqrt(1-d.DayShare)*hourly + math.Sqrt(d.DayShare)*daily
	}
	return series
}

// Claims gives the percentage of pairs in which Compare finds the second side faster, or either side if there is no gain.
func (d Design) Claims(s *site.Site, pairs int, seed uint64) float64 {
	random, claims := rand.New(rand.NewPCG(seed, 0)), 0
	for range pairs {
		sides := d.Pair(random, s)
		if verdict := compare.Compare(s, "", sides[0], sides[1]).Verdict; verdict == compare.Faster || verdict == compare.Slower && d.Gain == 0 {
			claims++
		}
	}
	return 100 * float64(claims) / float64(pairs)
}
