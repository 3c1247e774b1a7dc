package digest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// Aim is what an objective is about.
type Aim string

// The aims. Every path has the first; the site file states the others.
const (
	Answering  Aim = "answering"
	Throughput Aim = "throughput"
	RoundTrip  Aim = "rtt"
	Loss       Aim = "loss"
)

// Share counts how often something held.
type Share struct{ Met, Of int }

// Pct is NaN where nothing was measured.
func (s Share) Pct() float64 { return 100 * float64(s.Met) / float64(s.Of) }

func (s *Share) count(met bool) {
	if s.Of++; met {
		s.Met++
	}
}

// Goal is one thing that a path should deliver. Only a goal of Throughput has a Kind.
type Goal struct {
	Aim    Aim
	Target float64
	Kind
}

// Objective is how often a goal was met, in the period and in the one before.
type Objective struct {
	Goal
	Now, Before Share
}

func objectivesOf(s *site.Site, record Record, before Earlier) (all []Objective) {
	windows := row.WindowsOf(before.Events)
	earlier := shares(record.Path, slices.DeleteFunc(slices.Clone(before.Hours), func(hour Hour) bool {
		return slices.ContainsFunc(windows, func(w row.Event) bool {
			return Lasting(w, w.Time).Within(Span{hour.At, hour.At.Add(time.Hour)}).Length() > 0
		})
	}), before.Tests, windows)
	for goal, share := range shares(record.Path, hoursOfPings(s.Zone(), record), record.Tests, row.WindowsOf(record.Events)) {
		if share.Of > 0 {
			all = append(all, Objective{goal, share, earlier[goal]})
		}
	}
	aims, ends := []Aim{Answering, Throughput, RoundTrip, Loss}, []string{record.Path.Near.Name, record.Path.Far.Name}
	slices.SortFunc(all, func(a, b Objective) int {
		return cmp.Or(slices.Index(aims, a.Aim)-slices.Index(aims, b.Aim), slices.Index(ends, a.Src)-slices.Index(ends, b.Src),
			cmp.Compare(b.Trigger, a.Trigger), cmp.Compare(a.Profile, b.Profile))
	})
	return all
}

// Hour is the idle pings of one local hour.
type Hour struct {
	At time.Time
	// Sent counts pings. Down are those of bursts with no answer at all, and Lost the other unanswered ones.
	Sent, Down, Lost int
	// RTTSumMs adds up the medians of so many Bursts.
	Bursts   int
	RTTSumMs float64
}

// Earlier is what objectives need of the period before. Hours are enough, so its pings are not read.
type Earlier struct {
	Hours  []Hour
	Tests  []Test
	Events []row.Event
}

// hoursOfPings leaves out the pings of maintenance windows.
func hoursOfPings(zone *time.Location, record Record) (hours []Hour) {
	windows, direction := row.WindowsOf(record.Events), record.Path.Out().Direction
	for _, run := range runsOf(record.Pings, Ping.at, hourEnd(zone)) {
		hour := Hour{At: run[0].At}
		for _, ping := range run {
			if ping.Loaded || windows.Cover(direction, ping.At) {
				continue
			}
			hour.Sent += ping.Sent
			if ping.Received == 0 {
				hour.Down += ping.Sent
			} else {
				hour.Lost += ping.Sent - ping.Received
			}
			if ping.idle() {
				hour.Bursts, hour.RTTSumMs = hour.Bursts+1, hour.RTTSumMs+ping.RTTMs
			}
		}
		hours = append(hours, hour)
	}
	return hours
}

// shares keeps outages apart from loss and loss apart from delay, as RFC 6703 advises.
// Pings are judged by the hour, since one lost from a burst of 20 is already 5 %.
func shares(path *site.Path, hours []Hour, tests []Test, windows row.Windows) map[Goal]Share {
	stated, direction := path.Objectives, path.Out().Direction
	slowest := unit.Milliseconds(stated.RTT.Std())
	var answering, rtt, loss Share
	for _, hour := range hours {
		answering.Met, answering.Of = answering.Met+hour.Sent-hour.Down, answering.Of+hour.Sent
		if hour.Bursts > 0 && slowest > 0 {
			rtt.count(hour.RTTSumMs/float64(hour.Bursts) <= slowest)
		}
		if hour.Sent > hour.Down && stated.Loss > 0 {
			loss.count(100*float64(hour.Lost) <= float64(stated.Loss)*float64(hour.Sent-hour.Down))
		}
	}
	all := map[Goal]Share{{Aim: Answering}: answering, {Aim: RoundTrip, Target: slowest}: rtt, {Aim: Loss, Target: float64(stated.Loss)}: loss}
	for _, test := range tests {
		goal := Goal{Throughput, float64(stated.Throughput), test.Kind}
		if goal.Target > 0 && goal.Routine() && test.Protocol == "tcp" && !math.IsNaN(test.BPS) && !windows.Cover(direction, test.At) {
			share := all[goal]
			share.count(test.BPS >= goal.Target)
			all[goal] = share
		}
	}
	return all
}
