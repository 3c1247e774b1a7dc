package digest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
)

// Kind is what tests must share to be counted together.
type Kind struct {
	row.Direction
	Profile, Protocol string
	Trigger           row.Trigger
}

// Test is what a digest needs of a throughput row. BPS is NaN if it gave no rate.
type Test struct {
	Kind
	At          time.Time
	Status      row.Status
	BPS         float64
	Limit       row.Limit
	Fingerprint string
}

// TestOf takes a row's Test.
func TestOf(r row.Throughput) Test {
	kind := Kind{r.Direction, r.Profile, r.Protocol, r.Trigger}
	return Test{kind, r.Time, r.Status, *cmp.Or(r.BPS, new(math.NaN())), cmp.Or(r.Limit, row.LimitUnknown), r.Fingerprint}
}

// Routine is false for experiments, which stay out of objectives and findings.
func (k Kind) Routine() bool { return k.Trigger == row.Schedule || k.Trigger == row.Import }

// Series is the tests of one kind that gave a rate. It has at least one.
type Series struct {
	Kind
	Rates   []Sample
	Days    []Day
	Spreads []Spread
	// Settings has one entry for each fingerprint of the profile and hosts, in order of first use.
	Settings []Setting
	// Limits counts the verdicts, and Latest is that of the last test.
	Limits map[row.Limit]int
	Latest row.Limit
}

// Setting is the tests that share a fingerprint.
type Setting struct {
	First time.Time
	Spread
}

// Median is over all days.
func (s *Series) Median() float64 { return s.Spreads[0].Median }

// Hourly gives the median rate in each local hour of some day types, at the hour's number. It is NaN where there is none.
func (s *Series) Hourly(zone *time.Location, dayTypes ...site.DayType) (medians [24]float64) {
	var rates [24][]float64
	for _, day := range s.Days {
		for _, sample := range day.Samples {
			if hour := sample.At.In(zone).Hour(); slices.Contains(dayTypes, day.Type) {
				rates[hour] = append(rates[hour], sample.Value)
			}
		}
	}
	for hour := range medians {
		medians[hour] = stats.Median(rates[hour])
	}
	return medians
}

func groupBy[K comparable](tests []Test, key func(Test) K) (keys []K, groups map[K][]Test) {
	groups = map[K][]Test{}
	for _, test := range tests {
		if !math.IsNaN(test.BPS) {
			k := key(test)
			if groups[k] == nil {
				keys = append(keys, k)
			}
			groups[k] = append(groups[k], test)
		}
	}
	return keys, groups
}

func rates(tests []Test) []Sample {
	samples := make([]Sample, len(tests))
	for i, test := range tests {
		samples[i] = Sample{test.At, test.BPS}
	}
	return samples
}

// seriesOf puts the way out first, and in each direction the schedule's tests, then imports, then experiments.
func seriesOf(s *site.Site, record Record) (all []*Series) {
	kinds, groups := groupBy(record.Tests, func(test Test) Kind { return test.Kind })
	for _, kind := range kinds {
		series := &Series{Kind: kind, Rates: rates(groups[kind]), Limits: map[row.Limit]int{}}
		series.Days = daysOf(s, series.Rates)
		series.Spreads = spreads(series.Days)
		for _, test := range groups[kind] {
			series.Limits[test.Limit]++
			series.Latest = test.Limit
		}
		fingerprints, alike := groupBy(groups[kind], func(test Test) string { return test.Fingerprint })
		for _, fingerprint := range fingerprints {
			tests := alike[fingerprint]
			series.Settings = append(series.Settings, Setting{tests[0].At, spreads(daysOf(s, rates(tests)))[0]})
		}
		all = append(all, series)
	}
	triggers, ends := []row.Trigger{row.Schedule, row.Import, row.Manual, row.FollowUp}, []string{record.Path.Near.Name, record.Path.Far.Name}
	slices.SortFunc(all, func(a, b *Series) int {
		return cmp.Or(slices.Index(ends, a.Src)-slices.Index(ends, b.Src), slices.Index(triggers, a.Trigger)-slices.Index(triggers, b.Trigger),
			cmp.Compare(a.Protocol, b.Protocol), cmp.Compare(a.Profile, b.Profile))
	})
	return all
}

// Lead is the series that speaks for a direction, or nil. Of those with its first trigger and protocol, it is
// that of the profile which does clearly best both ways together, so that both directions have the same.
func (p *Path) Lead(direction row.Direction) (lead *Series) {
	bothWays := func(series *Series) float64 { return series.Median() + cmp.Or(p.Opposite(series), series).Median() }
	for _, series := range p.Series {
		if series.Direction == direction &&
			(lead == nil || series.Trigger == lead.Trigger && series.Protocol == lead.Protocol && bothWays(series) > 1.05*bothWays(lead)) {
			lead = series
		}
	}
	return lead
}

// Opposite is the series of the same kind in the other direction, or nil.
func (p *Path) Opposite(series *Series) *Series {
	kind := series.Kind
	kind.Direction = kind.Reverse()
	if i := slices.IndexFunc(p.Series, func(other *Series) bool { return other.Kind == kind }); i >= 0 {
		return p.Series[i]
	}
	return nil
}
