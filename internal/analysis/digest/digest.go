// Package digest sums up one path's raw rows over a period: its statistics,
// objectives and gaps, and the findings that they bear out.
package digest

import (
	"math"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// Span is a time from From up to, and without, To.
type Span struct{ From, To time.Time }

// Length is negative if the span ends before it begins.
func (s Span) Length() time.Duration { return s.To.Sub(s.From) }

// Holds reports whether at is in the span.
func (s Span) Holds(at time.Time) bool { return !at.Before(s.From) && at.Before(s.To) }

// Within is the part of the span that is also in another.
func (s Span) Within(other Span) Span {
	if other.From.After(s.From) {
		s.From = other.From
	}
	if other.To.Before(s.To) {
		s.To = other.To
	}
	return s
}

// Lasting is how long an event lasted. One that is still open lasts until end.
func Lasting(event row.Event, end time.Time) Span {
	switch {
	case event.EndMs != nil && *event.EndMs > 0:
		return Span{event.Time, time.UnixMilli(*event.EndMs)}
	case event.Open != nil && *event.Open:
		return Span{event.Time, end}
	}
	return Span{event.Time, event.Time}
}

// Ping is what a digest needs of a latency row. A figure that the row lacks is NaN.
type Ping struct {
	At                time.Time
	Status            row.Status
	RTTMs, LossPct    float64
	Loaded, Scheduled bool
}

// OneWay is a direction's one-way sessions, summed up. A figure that none of them has is NaN.
type OneWay struct {
	Sessions                                             int
	DelayMs, JitterMs, LossPct, DuplicatePct, ReorderPct float64
	// DailyLoss has each day's mean.
	DailyLoss []Sample
}

// Record is what was stored about a path in a period. Each list is in time order.
type Record struct {
	Path *site.Path
	Span
	// Since is the time of the path's first scheduled ping ever, or zero if there is none.
	Since time.Time
	Pings []Ping
	// Tests leaves out those of sweeps.
	Tests  []row.Throughput
	OneWay map[row.Direction]OneWay
	// Events concern the path, and happen or last in the period.
	Events []row.Event
}

// Path is a record's digest. It keeps no ping, so that many fit in memory.
type Path struct {
	*site.Path
	Span
	Series []*Series
	// Bursts counts the latency rows with an answer; RTT and Loss are of the idle ones.
	Bursts     int
	RTT        []Spread
	LossPct    map[site.DayType]float64
	Smoke      []Smoke
	OneWay     map[row.Direction]OneWay
	Events     []row.Event
	Objectives []Objective
	Gaps       []Gap
	// Covered is the part of the period, from 0 to 1, that each probe measured.
	Covered  map[Probe]float64
	Findings []Finding
}

// Of digests a record. before is the period before, for the objectives. paths is how many
// paths the report has: the more there are, the more evidence each finding needs.
func Of(s *site.Site, record, before Record, paths int) *Path {
	p := &Path{Path: record.Path, Span: record.Span, Series: seriesOf(s, record), OneWay: record.OneWay, Events: record.Events}
	var rtt, loss []Sample
	for _, ping := range record.Pings {
		if ping.Status == row.OK {
			p.Bursts++
		}
		if ping.idle() {
			rtt, loss = append(rtt, Sample{ping.At, ping.RTTMs}), append(loss, Sample{ping.At, ping.LossPct})
		}
	}
	p.RTT, p.LossPct, p.Smoke = spreads(daysOf(s, rtt)), map[site.DayType]float64{}, smokeOf(record)
	for _, spread := range spreads(daysOf(s, loss)) {
		p.LossPct[spread.Day] = spread.Mean
	}
	p.Objectives = objectivesOf(s, record, before)
	p.Gaps, p.Covered = gapsOf(s, record)
	p.Findings = findingsOf(s, p, paths)
	return p
}

// idle pings were answered, and met none of our tests.
func (p Ping) idle() bool { return p.Status == row.OK && !p.Loaded && !math.IsNaN(p.RTTMs+p.LossPct) }

// EventsOf picks the path's events of some kinds.
func (p *Path) EventsOf(kinds ...row.EventKind) []row.Event { return eventsOf(p.Events, kinds...) }

func eventsOf(events []row.Event, kinds ...row.EventKind) []row.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e row.Event) bool { return !slices.Contains(kinds, e.Kind) })
}
