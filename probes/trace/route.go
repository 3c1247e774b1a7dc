package trace

import (
	"net/netip"
	"slices"

	"longhaul/internal/row"
	"longhaul/internal/stats"
)

// Route is the row of a trace. It is unreachable if nothing answered, or if a
// router said that there is no way on. A firewall's silence or refusal is no failure.
func (t Trace) Route(attempt row.Attempt) row.Route {
	route := row.Route{Attempt: attempt, Method: t.Method, Hops: new(len(t.Answers)), Reached: new(t.reached())}
	for _, answers := range t.Answers {
		route.HopList = append(route.HopList, hopOf(answers))
	}
	route.Outcome = row.OutcomeOf(t.failure())
	return route
}

func hopOf(answers []Answer) row.Hop {
	hop := row.Hop{LossPct: 100}
	var rtts []float64
	for _, answer := range answers {
		if !answer.From.IsValid() {
			continue
		}
		rtts = append(rtts, answer.RTTMs)
		if address := answer.From.String(); !slices.Contains(hop.Addresses, address) {
			hop.Addresses = append(hop.Addresses, address)
		}
	}
	if len(rtts) > 0 {
		hop.RTTMs, hop.LossPct = stats.Median(rtts), 100*float64(len(answers)-len(rtts))/float64(len(answers))
	}
	return hop
}

// lastAnswered is the highest TTL at which something answered, or zero.
func (t Trace) lastAnswered() int {
	for i, answers := range slices.Backward(t.Answers) {
		if slices.ContainsFunc(answers, func(a Answer) bool { return a.From.IsValid() }) {
			return i + 1
		}
	}
	return 0
}

// LastAnswer is the farthest answer, or the zero Answer if there was none.
func (t Trace) LastAnswer() (last Answer) {
	if ttl := t.lastAnswered(); ttl > 0 {
		for _, answer := range t.Answers[ttl-1] {
			if answer.From.IsValid() && (!last.From.IsValid() || last.From != t.Target) {
				last = answer
			}
		}
	}
	return last
}

func (t Trace) reached() bool { return t.Target != netip.Addr{} && t.LastAnswer().From == t.Target }

func (t Trace) failure() error {
	switch last := t.LastAnswer(); {
	case !last.From.IsValid():
		return row.Fail(row.Unreachable, "no hop answered")
	case !t.reached() && (last.Flag == "!H" || last.Flag == "!N"):
		return row.Fail(row.Unreachable, "%s has no way on to the target (%s)", last.From, last.Flag)
	}
	return nil
}
