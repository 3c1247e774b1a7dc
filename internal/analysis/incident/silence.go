package incident

import (
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// hearing is when a node, or one of its probes, last gave data.
type hearing struct {
	measured time.Time // by the node's clock
	// arrived is by the hub's. It is also moved on while silence has an excuse.
	arrived time.Time
	failure row.Outcome
}

// signsOfLife are the statuses of a probe that works, whether or not it measured.
var signsOfLife = []row.Status{row.OK, row.Busy, row.HostBusy, row.Paused, row.Unavailable}

// probeOf gives the subject of a probe's silence. Pings and tests are watched on
// each path, and the lighter probes, which a single far end may defeat, on each node.
func probeOf(p *path, measurement string) Subject {
	if measurement == "latency" || measurement == "throughput" {
		return Subject{Trouble: row.NoData, Direction: p.Out().Direction, Probe: measurement}
	}
	return Subject{Trouble: row.NoData, Node: p.Near.Name, Probe: measurement}
}

func nodeOf(p *path) Subject { return Subject{Trouble: row.NoData, Node: p.Near.Name} }

// probesOf gives the time between the runs of each probe that a path should have.
func (m *Monitor) probesOf(p *path) map[string]site.Every {
	probes := map[string]site.Every{"latency": site.Every(m.tick()), "route": p.Schedule.Trace, "path_mtu": p.Schedule.MTU}
	if p.Tested() {
		probes["throughput"] = p.Schedule.Throughput
	}
	if p.Far.Offers == site.OffersAgent {
		probes["one_way"] = p.Schedule.OneWay
	}
	return probes
}

func (m *Monitor) hearing(subject Subject, now time.Time) *hearing {
	if m.heard[subject] == nil {
		m.heard[subject] = &hearing{arrived: now}
	}
	return m.heard[subject]
}

func (m *Monitor) hear(p *path, measurement string, attempt row.Attempt, now time.Time) {
	m.endSilence(nodeOf(p), attempt.Time, now)
	probe := probeOf(p, measurement)
	if slices.Contains(signsOfLife, attempt.Status) || attempt.Status == row.Unreachable && measurement != "throughput" {
		m.endSilence(probe, attempt.Time, now)
	} else {
		m.hearing(probe, now).failure = attempt.Outcome
	}
}

func (m *Monitor) endSilence(subject Subject, measured, now time.Time) {
	h := m.hearing(subject, now)
	*h = hearing{measured: later(h.measured, measured), arrived: now}
	if e := m.watch(subject).episode; e != nil && measured.After(e.Onset) {
		m.close(e, now, now, recovered)
	}
}

// findSilence blames a probe only while its node speaks and its path is up.
func (m *Monitor) findSilence(now time.Time) {
	type expected struct {
		every   time.Duration
		excused bool
	}
	all := map[Subject]expected{}
	for _, entry := range m.site.Paths {
		p := m.paths[entry.Out().Direction]
		all[nodeOf(p)] = expected{}
		excused := m.watch(nodeOf(p)).episode != nil || m.watch(Subject{Trouble: row.Down, Direction: p.Out().Direction}).episode != nil
		for measurement, every := range m.probesOf(p) {
			if subject := probeOf(p, measurement); every != site.Off {
				all[subject] = expected{max(every.Std(), all[subject].every), excused || all[subject].excused}
			}
		}
	}
	for subject, probe := range all {
		h, limit := m.hearing(subject, now), m.patience()
		if subject.Probe != "" {
			limit = 3*probe.every + 2*m.patience()
		}
		if probe.excused {
			h.arrived = now
		}
		if m.watch(subject).episode == nil && now.Sub(later(h.arrived, m.awake)) > limit {
			m.open(&Episode{Subject: subject, Onset: m.onsetOfSilence(subject, h), Failure: h.failure, Blur: max(probe.every, 3*m.tick())}, now)
		}
	}
	for subject, w := range m.watches {
		if _, watched := all[subject]; subject.Trouble == row.NoData && !watched {
			delete(m.heard, subject)
			if w.episode != nil {
				m.close(w.episode, now, now, unwatched)
			}
		}
	}
}

func (m *Monitor) onsetOfSilence(subject Subject, h *hearing) time.Time {
	if h.measured.IsZero() {
		return later(h.arrived, m.Decided[subject.key()])
	}
	return h.measured
}

// endUnwatched closes the episodes of what the site file no longer measures.
func (m *Monitor) endUnwatched(now time.Time) {
	for subject, w := range m.watches {
		if w.episode == nil || subject.Trouble == row.NoData {
			continue
		}
		p := m.paths[subject.Direction]
		switch {
		case p == nil,
			subject.Profile != "" && (!p.Tested() || !slices.Contains(p.Profiles, subject.Profile)),
			subject.Trouble == row.MTUDrop && p.Schedule.MTU == site.Off,
			subject.Trouble != row.MTUDrop && subject.Profile == "" && subject.Direction != p.Out().Direction:
			m.close(w.episode, now, now, unwatched)
		}
	}
}
