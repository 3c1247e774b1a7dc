package rollup

import (
	"slices"
	"time"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

const (
	// missedTurns is how many of a probe's turns may pass with no row before its last one is stale.
	missedTurns = 3
	// transit allows for a probe's run and Telegraf's flush, however short the tick.
	transit = time.Minute
	// usualLossPct is the most loss that is healthy where the path has no objective.
	usualLossPct = 2
	// strayPings is how many lost pings are never held against a path.
	strayPings = 2
)

// States judges every direction and node as of a moment, given the incidents that are open. The rows have no time yet.
func (l *Latest) States(s *site.Site, open []row.IncidentState, now time.Time) ([]row.PathState, []row.NodeState) {
	incidents := map[row.Direction]row.IncidentState{}
	for _, incident := range open {
		if incident.Trouble != row.NoData {
			incidents[incident.Direction] = incident
		}
	}
	tick := s.Schedule.Tick.Std()
	fresh := now.Add(-missedTurns*tick - transit)
	var paths []row.PathState
	starts := map[string]bool{}
	for _, path := range s.Paths {
		starts[path.Near.Name] = true
		pings := l.pings(path, fresh, now.Add(-RecentBursts*tick-transit))
		for _, direction := range path.Directions() {
			paths = append(paths, judge(direction, pings, l.tests(direction, now), incidents[direction.Direction]))
		}
	}
	var nodes []row.NodeState
	for _, name := range site.Names(s.Nodes) {
		node := row.NodeState{Node: name}
		heard, ever := l.heard[name]
		if ever {
			node.HeardMs = new(heard.UnixMilli())
		}
		if heard.Before(fresh) {
			node.Health = row.Unknown
		}
		if ever || starts[name] {
			nodes = append(nodes, node)
		}
	}
	return paths, nodes
}

// pings is what a path's recent bursts say. Its status is empty when they are stale.
type pings struct {
	status         row.Status
	answered       time.Time
	lost           int
	rttMs, lossPct *float64
}

func (l *Latest) pings(path *site.Path, fresh, recent time.Time) pings {
	out := path.Out().Direction
	p, bursts := pings{answered: l.answered[out]}, l.bursts[out]
	if len(bursts) == 0 || bursts[len(bursts)-1].Time.Before(fresh) {
		return p
	}
	p.status = bursts[len(bursts)-1].Status
	sent := 0
	for _, burst := range bursts {
		if !burst.Loaded && burst.Time.After(recent) && burst.Sent != nil && burst.Received != nil {
			sent, p.lost, p.rttMs = sent+*burst.Sent, p.lost+*burst.Sent-*burst.Received, burst.RTTMedianMs
		}
	}
	if sent > 0 {
		p.lossPct = new(100 * float64(p.lost) / float64(sent))
	}
	return p
}

// tests is what a direction's latest test of each profile says.
type tests struct {
	best      rated
	succeeded time.Time
	failure   row.Status
	overdue   bool
}

func (l *Latest) tests(d site.Direction, now time.Time) tests {
	var t tests
	if !d.Path.Tested() {
		return t
	}
	fresh := now.Add(-missedTurns*d.Path.Schedule.Throughput.Std() - transit)
	var tried time.Time
	for _, profile := range d.Path.Profiles {
		attempt, test := l.tried[profiled{d.Direction, profile}], l.measured[profiled{d.Direction, profile}]
		tried = later(tried, attempt.Time)
		if test.at.After(fresh) {
			t.succeeded = later(t.succeeded, test.at)
			if test.bps >= t.best.bps {
				t.best = test
			}
		}
		harmless := []row.Status{row.OK, row.Busy, row.HostBusy, row.Paused, row.Interrupted}
		if attempt.Time.After(fresh) && !slices.Contains(harmless, attempt.Status) {
			t.failure = attempt.Status
		}
	}
	t.overdue = !tried.IsZero() && tried.Before(fresh)
	return t
}

func judge(d site.Direction, p pings, t tests, incident row.IncidentState) row.PathState {
	state := row.PathState{Direction: d.Direction, RTTMs: p.rttMs, LossPct: p.lossPct}
	if p.status == "" {
		state.Health, state.Sentence = row.Unknown, phrase.New("state.silent", row.Figures{"node": d.Path.Near.Name})
		return ranked(state, d)
	}
	if !t.succeeded.IsZero() {
		state.BPS, state.Limit = new(t.best.bps), t.best.limit
	}
	if p.status == row.Unreachable && t.succeeded.After(p.answered.Add(unanswered)) && t.failure == "" {
		p, state.LossPct = pings{status: row.OK}, nil // a firewall drops pings, and lets tests through
	}
	state.Health, state.Sentence = reason(d, p, t, incident)
	return ranked(state, d)
}

// unanswered is how long after the last answered ping a test must succeed to show that only pings are blocked.
const unanswered = 15 * time.Minute

func reason(d site.Direction, p pings, t tests, incident row.IncidentState) (row.Health, row.Sentence) {
	goal := d.Path.Objectives
	mostLoss, mostRTT := float64(goal.Loss), goal.RTT.Std().Seconds()*1e3
	if mostLoss == 0 {
		mostLoss = usualLossPct
	}
	switch {
	case p.status == row.Unreachable:
		return row.Unhealthy, phrase.New("state.down", row.Figures{"node": d.Path.Far.Name})
	case p.status != row.OK:
		return row.Unknown, phrase.New("state.no_ping", row.Figures{"node": d.Path.Near.Name, "status": string(p.status)})
	case incident.Open:
		return row.Degraded, incident.Sentence
	case p.lost > strayPings && *p.lossPct > mostLoss:
		return row.Degraded, phrase.New("state.lossy", row.Figures{"loss": *p.lossPct, "most": mostLoss})
	case p.rttMs != nil && mostRTT > 0 && *p.rttMs > mostRTT:
		return row.Degraded, phrase.New("state.delayed", row.Figures{"rtt": *p.rttMs, "most": mostRTT})
	case t.failure != "":
		return row.Degraded, phrase.New("state.test_failed", row.Figures{"status": string(t.failure)})
	case !t.succeeded.IsZero() && t.best.bps < float64(goal.Throughput):
		return row.Degraded, phrase.New("state.slow", row.Figures{"bps": t.best.bps, "least": float64(goal.Throughput)})
	case t.overdue:
		return row.Unknown, phrase.New("state.overdue", nil)
	}
	return row.Healthy, phrase.New("state.healthy", nil)
}

// ranked weighs a percent of loss as ten of capacity, and never lets either outweigh health.
func ranked(state row.PathState, d site.Direction) row.PathState {
	state.Rank = 1e4 * float64(state.Health)
	if state.LossPct != nil {
		state.Rank += 10 * *state.LossPct
	}
	if capacity := float64(d.Capacity()); state.BPS != nil && capacity > 0 {
		state.Rank += 100 * max(1-*state.BPS/capacity, 0)
	}
	return state
}
