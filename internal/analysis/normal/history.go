package normal

import (
	"math"
	"time"

	"longhaul/internal/stats"
)

const (
	days  = 36
	slots = days * 24

	// Span is how far back history reaches: five of each day of the week.
	Span = slots * time.Hour
	// LeastSamples is the number of like hours below which nothing is called normal.
	LeastSamples = 3
)

// History holds one value an hour for the last Span. Its zero value is empty.
// Day types and maintenance are applied on reading, so that late ones correct the past.
type History struct {
	newest int64
	values [slots]float32
	filled [slots]bool
}

func slotOf(hour time.Time) int64 { return hour.Unix() / 3600 }

// Put sets the value of the hour that starts at a time. One older than Span is dropped.
func (h *History) Put(hour time.Time, value float64) {
	slot := slotOf(hour)
	for stale := max(h.newest, slot-slots) + 1; stale <= slot; stale++ {
		h.filled[stale%slots] = false
	}
	if h.newest = max(h.newest, slot); h.reaches(slot) {
		h.values[slot%slots], h.filled[slot%slots] = float32(value), true
	}
}

func (h *History) reaches(slot int64) bool {
	return slot >= 0 && slot <= h.newest && slot > h.newest-slots
}

// Has reports whether the hour that starts at a time has a value.
func (h *History) Has(hour time.Time) bool {
	slot := slotOf(hour)
	return h.reaches(slot) && h.filled[slot%slots]
}

// View is a History without the hours that must not count.
type View struct {
	*History
	Counts func(hour time.Time) bool
}

// at gives the values found a number of hours after each of the given ones.
func (v View) at(hours []time.Time, offset int) []float64 {
	values := make([]float64, 0, len(hours))
	for _, hour := range hours {
		if hour = hour.Add(time.Duration(offset) * time.Hour); v.Has(hour) && v.Counts(hour) {
			values = append(values, float64(v.values[slotOf(hour)%slots]))
		}
	}
	return values
}

// Normal is what the like hours had.
type Normal struct {
	Samples int
	// Level is their median.
	Level float64
	// Scatter is the standard deviation of the logarithm, from day to day, at about this hour.
	Scatter float64
}

// Learnt reports whether there was enough history. If not, only Samples is set.
func (n Normal) Learnt() bool { return n.Samples >= LeastSamples }

// Normal looks at the like hours. A series that is measured less often than
// hourly may borrow from up to reach hours on either side.
func (v View) Normal(hour *Hour, reach int) Normal {
	found := v.normal(hour.alike, reach)
	if !found.Learnt() && hour.restDays != nil {
		return v.normal(hour.restDays, reach)
	}
	return found
}

func (v View) normal(alike []time.Time, reach int) Normal {
	values := v.at(alike, 0)
	for offset := 1; offset <= reach && len(values) < LeastSamples; offset++ {
		values = append(append(values, v.at(alike, -offset)...), v.at(alike, offset)...)
	}
	if len(values) < LeastSamples {
		return Normal{Samples: len(values)}
	}
	return Normal{Samples: len(values), Level: stats.Median(values), Scatter: v.scatter(alike, max(reach, 2))}
}

// scatter goes by the moves between successive like days, which a lasting change of level hardly affects.
func (v View) scatter(alike []time.Time, reach int) float64 {
	const medianMove = 0.954 // between two draws of a standard normal
	var moves []float64
	for offset := -reach; offset <= reach; offset++ {
		values := v.at(alike, offset)
		for i := 1; i < len(values); i++ {
			if values[i] > 0 && values[i-1] > 0 {
				moves = append(moves, math.Abs(math.Log(values[i]/values[i-1])))
			}
		}
	}
	if len(moves) == 0 {
		return 0
	}
	return stats.Median(moves) / medianMove
}

// Typical is the median of all hours before one, or zero until they span LeastSamples days.
func (v View) Typical(hour *Hour) float64 {
	var values []float64
	oldest := 0
	for back := 1; back < slots; back++ {
		if earlier := hour.Start.Add(-time.Duration(back) * time.Hour); v.Has(earlier) && v.Counts(earlier) {
			values, oldest = append(values, float64(v.values[slotOf(earlier)%slots])), back
		}
	}
	if oldest < LeastSamples*24 {
		return 0
	}
	return stats.Median(values)
}
