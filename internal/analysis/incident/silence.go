package incident

import (
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// hearing is when a node, or one of its probes, last gave data.
type hearing struct {
	*watch
	every time.Duration // between the probe's runs; zero for a node
	paths []*path       // that the probe measures

	measured time.Time // by the node's clock
	// arrived is by the hub's. It is also moved on while silence has an excuse.
	arrived time.Time
	failure row.Outcome
}

// signsOfLife are the statuses of a probe that works, whether or not it measured.
var signsOfLife = []row.Status{row.OK, row.Busy, row.HostBusy, row.Paused, row.Unavailable}

// listen sets up a hearing for all that the site file schedules, going on with those that it had.
// Pings and tests are watched on each path. The lighter probes, which one far end may defeat, are watched on each node.
func (m *Monitor) listen() {
	before := m.heard
	m.heard = map[Subject]*hearing{}
	hearingOf := func(subject Subject) *hearing {
		if subject.Trouble = row.NoData; m.heard[subject] == nil {
			h := &hearing{watch: m.watch(subject)}
			if old := before[subject]; old != nil {
				h.measured, h.arrived, h.failure = old.measured, old.arrived, old.failure
			}
			m.heard[subject] = h
		}
		return m.heard[subject]
	}
	for _, entry := range m.site.Paths {
		p := m.paths[entry.Out().Direction]
		p.node, p.probes = hearingOf(Subject{Node: p.Near.Name}), map[string]*hearing{}
		p.down = m.watch(Subject{Trouble: row.Down, Direction: p.Out().Direction})
		expect := func(subject Subject, every site.Every, scheduled bool) {
			if scheduled && every != site.Off {
				h := hearingOf(subject)
				h.every, h.paths, p.probes[subject.Probe] = max(h.every, every.Std()), append(h.paths, p), h
			}
		}
		expect(Subject{Direction: p.Out().Direction, Probe: "latency"}, site.Every(m.tick()), true)
		expect(Subject{Direction: p.Out().Direction, Probe: "throughput"}, p.Schedule.Throughput, p.Tested())
		expect(Subject{Node: p.Near.Name, Probe: "route"}, p.Schedule.Trace, true)
		expect(Subject{Node: p.Near.Name, Probe: "path_mtu"}, p.Schedule.MTU, true)
		expect(Subject{Node: p.Near.Name, Probe: "one_way"}, p.Schedule.OneWay, p.Far.Offers == site.OffersAgent)
	}
}

func (m *Monitor) hear(p *path, measurement string, attempt row.Attempt, now time.Time) {
	m.endSilence(p.node, attempt.Time, now)
	switch h := p.probes[measurement]; {
	case h == nil:
	case slices.Contains(signsOfLife, attempt.Status), attempt.Status == row.Unreachable && measurement == "latency":
		m.endSilence(h, attempt.Time, now)
	default:
		h.failure = attempt.Outcome
	}
}

func (m *Monitor) endSilence(h *hearing, measured, now time.Time) {
	h.measured, h.arrived, h.failure = later(h.measured, measured), now, row.Outcome{}
	if h.episode != nil && measured.After(h.episode.Onset) {
		m.close(h.episode, now, now, recovered)
	}
}

// excused reports whether a probe's silence is already explained: its node is silent, or all its paths are down.
func (h *hearing) excused() bool {
	return len(h.paths) > 0 && (h.paths[0].node.episode != nil || !slices.ContainsFunc(h.paths, func(p *path) bool { return p.down.episode == nil }))
}

func (m *Monitor) findSilence(now time.Time) {
	for subject, h := range m.heard {
		if h.arrived.IsZero() || h.excused() {
			h.arrived = now
		}
		limit := m.patience()
		if h.every > 0 {
			limit = 3*h.every + 2*m.patience()
		}
		if h.episode != nil || now.Sub(later(h.arrived, m.awake)) <= limit {
			continue
		}
		onset := h.measured
		if onset.IsZero() {
			onset = h.arrived
		}
		m.open(&Episode{Subject: subject, Onset: onset, Failure: h.failure, Blur: max(h.every, 3*m.tick())}, now)
	}
}

// endUnwatched closes the episodes of what the site file no longer measures.
func (m *Monitor) endUnwatched(now time.Time) {
	for _, incident := range m.Incidents {
		for _, e := range incident.Episodes {
			if e.open() && !m.watched(e.Subject) {
				m.close(e, now, now, unwatched)
			}
		}
	}
}

func (m *Monitor) watched(s Subject) bool {
	switch p := m.paths[s.Direction]; {
	case s.Trouble == row.NoData:
		return m.heard[s] != nil
	case s.ofRoom():
		return s.Trouble == row.DiskFilling || m.site.Nodes[s.Node] != nil || m.watch(s).episode.incident.Told.Stage == ""
	case p == nil:
		return false
	case s.Profile != "":
		return p.Tested() && slices.Contains(p.Profiles, s.Profile)
	case s.Trouble == row.MTUDrop:
		return p.Schedule.MTU != site.Off
	default:
		return s.Direction == p.Out().Direction // pings run only that way
	}
}
