package verdict

import (
	"fmt"
	"slices"

	"longhaul/internal/row"
	"longhaul/internal/tcpmath"
)

// View is how much of a trial the verdict is shown.
type View struct {
	Name string
	// Agent says that the far end gives its evidence, and is not a plain iperf3 server.
	Agent, Capacity, Pings bool
}

// Views lists the ways in which each trial is judged, from the most evidence to the least.
func Views() []View {
	return []View{
		{"agent+capacity", true, true, true}, {"agent", true, false, true},
		{"plain+capacity", false, true, true}, {"plain", false, false, true},
		{"plain-no-pings", false, false, false},
	}
}

// Shown is the evidence that a test would have had in a view.
func (t Trial) Shown(view View) tcpmath.Evidence {
	e := t.Evidence
	if view.Capacity {
		e.Capacity = t.Condition.Capacity
	}
	if !view.Pings {
		e.Idle, e.Loaded = tcpmath.Pings{}, tcpmath.Pings{}
	}
	switch {
	case view.Agent:
	case t.Condition.Reverse:
		e.Sending, e.Sender = nil, tcpmath.Host{Name: e.Sender.Name, CPUPct: e.Sender.CPUPct}
	default:
		e.Receiving, e.Receiver = nil, tcpmath.Host{Name: e.Receiver.Name, CPUPct: e.Receiver.CPUPct}
	}
	return e
}

// Filled is the rate as a share of what the lab's link can carry.
func (t Trial) Filled() float64 {
	return float64(t.Evidence.Rate/t.Condition.Shape.Rate) * 1538 / 1448
}

// Truth lists the right verdicts. It rests on how the lab was built and on the
// rate alone: a fault that leaves the link 90 % full did not bind, as with BBR
// under light loss, and from 80 % both answers are right.
func (t Trial) Truth(view View) []row.Limit {
	c := t.Condition
	fault := map[Fault]row.Limit{
		SmallReceiveBuffer: row.LimitReceiveWindow, SmallSendBuffer: row.LimitSendBuffer,
		RandomLoss: row.LimitLoss, StarvedCPU: row.LimitCPU,
	}[c.Fault]
	switch {
	case c.Profile.Rate > 0, c.Fault == CappedRate && view.Capacity:
		return []row.Limit{row.LimitRateCap}
	case fault == "" || t.Filled() >= 0.9:
		return []row.Limit{row.LimitCapacity}
	case t.Filled() >= 0.8:
		return []row.Limit{fault, row.LimitCapacity}
	}
	return []row.Limit{fault}
}

// Score is the verdicts on some trials in one view.
type Score struct {
	RightPct, WrongPct float64
	// Misses describes each trial that was not judged rightly.
	Misses []string
}

// Judge scores the verdict. What is neither right nor wrong was unknown.
func Judge(trials []Trial, view View) (s Score) {
	each := 100 / float64(len(trials))
	for i, trial := range trials {
		limit, sentence := tcpmath.Judge(trial.Shown(view))
		if slices.Contains(trial.Truth(view), limit) {
			s.RightPct += each
			continue
		}
		if limit != row.LimitUnknown {
			s.WrongPct += each
		}
		s.Misses = append(s.Misses, fmt.Sprintf("%d (%s; %.0f %% full): %s: %s", i, trial.Condition, 100*trial.Filled(), limit, sentence.Summary))
	}
	return s
}
