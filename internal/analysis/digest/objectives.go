package digest

import (
	"cmp"
	"slices"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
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

func objectivesOf(s *site.Site, record, before Record) (all []Objective) {
	earlier := shares(s, before)
	for goal, share := range shares(s, record) {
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

// shares leaves maintenance out, and keeps outages apart from loss and loss apart from delay, as RFC 6703 advises.
// Loss is judged by the hour, since one ping lost from a burst of 20 is already 5 %.
func shares(s *site.Site, record Record) map[Goal]Share {
	stated, windows, direction := record.Path.Objectives, row.WindowsOf(record.Events), record.Path.Out().Direction
	var answering, rtt, loss Share
	var losses []Sample
	for _, ping := range record.Pings {
		if ping.Status != row.OK && ping.Status != row.Unreachable || windows.Cover(direction, ping.At) {
			continue
		}
		if answering.count(ping.Status == row.OK); ping.idle() {
			rtt.count(ping.RTTMs <= unit.Milliseconds(stated.RTT.Std()))
			losses = append(losses, Sample{ping.At, ping.LossPct})
		}
	}
	all := map[Goal]Share{{Aim: Answering}: answering}
	if stated.RTT > 0 {
		all[Goal{Aim: RoundTrip, Target: unit.Milliseconds(stated.RTT.Std())}] = rtt
	}
	if stated.Loss > 0 {
		for _, hour := range hoursOf(s.Zone(), losses) {
			loss.count(stats.Mean(values(hour)) <= float64(stated.Loss))
		}
		all[Goal{Aim: Loss, Target: float64(stated.Loss)}] = loss
	}
	for _, test := range record.Tests {
		goal := Goal{Throughput, float64(stated.Throughput), KindOf(test)}
		if goal.Target > 0 && goal.Routine() && test.Protocol == "tcp" && test.OK() && test.BPS != nil && !windows.Cover(direction, test.Time) {
			share := all[goal]
			share.count(*test.BPS >= goal.Target)
			all[goal] = share
		}
	}
	return all
}
