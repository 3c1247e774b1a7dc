package route

import (
	"maps"
	"math"
	"slices"

	"longhaul/internal/row"
)

// Survey holds a trace for each numbered flow. Together they show the equal-cost branches.
type Survey map[int]row.Hops

// Traces lists the survey by flow.
func (s Survey) Traces() []row.Hops {
	var traces []row.Hops
	for _, flow := range slices.Sorted(maps.Keys(s)) {
		traces = append(traces, withoutRepeats(s[flow]))
	}
	return traces
}

// Graph merges the flows.
func (s Survey) Graph() Graph { return GraphOf(s.Traces()...) }

// Book is what is known of one direction's routes, from traces whose flow is held constant.
type Book struct {
	Flows Survey `json:"flows"`
	Numbering
}

// Differs reports whether a trace contradicts what its flow showed last. A flow
// that has not been traced before must fit the route's known branches.
func (b *Book) Differs(flow int, hops row.Hops) bool {
	if last, traced := b.Flows[flow]; traced {
		return GraphOf(last).firstConflict(GraphOf(hops)) >= 0
	}
	return b.Flows.Graph().firstConflict(GraphOf(hops)) >= 0
}

// Learn takes traces as showing the present route. Where one is silent, what its flow showed before stays.
func (b *Book) Learn(survey Survey) {
	if b.Flows == nil {
		b.Flows, b.Number = Survey{}, 1
	}
	for flow, hops := range survey {
		merged, last := withoutRepeats(hops), b.Flows[flow]
		if last != nil && !b.Differs(flow, hops) {
			for i, hop := range last {
				if i == len(merged) {
					merged = append(merged, hop)
				} else if len(merged[i].Addresses) == 0 {
					merged[i] = hop
					merged[i].LossPct = 100
				}
			}
		}
		b.Flows[flow] = withoutRepeats(merged)
	}
}

// Switch takes a survey as showing another route.
func (b *Book) Switch(survey Survey) Change {
	change := b.move(b.Flows.Graph(), survey.Graph())
	b.Flows = Survey{}
	b.Learn(survey)
	return change
}

// Verdict is what a survey says of the route.
type Verdict string

// The verdicts.
const (
	Same    Verdict = "same"
	Changed Verdict = "changed"
	Unclear Verdict = "unclear"
)

// Judge compares a survey with the present route. Flows that move between
// branches, and branches that are only added or only withdrawn, are no change.
func (b *Book) Judge(survey Survey) Verdict {
	old, now := b.Flows.Graph(), survey.Graph()
	if len(now) == 0 {
		return Unclear
	}
	verdict, columnsBefore, columnsAfter := Same, b.Flows.columns(), survey.columns()
	for i := range min(len(old), len(now)) {
		before, after := columnsBefore[i], columnsAfter[i]
		switch {
		case len(old[i]) == 0 || len(now[i]) == 0:
		case overlap(old[i], now[i]):
			if branchReplaced(before, after, without(old[i], now[i]), without(now[i], old[i])) {
				return Changed
			}
		case len(after) > 1 && min(before.chanceOfMissing(now[i]), after.chanceOfMissing(old[i])) <= leastChance:
			return Changed
		default:
			verdict = Unclear
		}
	}
	return verdict
}

// leastChance is that of four flows which all show one address.
const leastChance = 0.1

// column is what each flow that was answered showed at one TTL.
type column map[int]string

func (s Survey) columns() (columns []column) {
	for flow, hops := range s {
		for i, hop := range withoutRepeats(hops) {
			if i == len(columns) {
				columns = append(columns, column{})
			}
			if len(hop.Addresses) > 0 {
				columns[i][flow] = hop.Addresses[0]
			}
		}
	}
	return columns
}

// chanceOfMissing is how likely these flows were to miss all of some addresses, had
// they been branches. Addresses seen once estimate the unseen share (Good-Turing).
func (c column) chanceOfMissing(addresses []string) float64 {
	flows, seenOnce := map[string]int{}, 0.5
	for _, address := range c {
		flows[address]++
	}
	for _, count := range flows {
		if count == 1 {
			seenOnce++
		}
	}
	return math.Pow(seenOnce/float64(len(c)+1), float64(len(addresses)))
}

// branchReplaced reports whether flows went from lost addresses to gained ones and
// the rest stayed put. A router that deals its flows anew moves the rest too,
// and then both surveys must have been sure to see every branch.
func branchReplaced(before, after column, lost, gained []string) bool {
	if len(lost) == 0 || len(gained) == 0 {
		return false
	}
	if max(before.chanceOfMissing(gained[:1]), after.chanceOfMissing(lost[:1])) < leastChance/2 {
		return true
	}
	replaced, shuffled, stayed := 0, 0, 0
	for flow, was := range before {
		switch now, answered := after[flow]; {
		case !answered:
		case now == was:
			stayed++
		case slices.Contains(lost, was) && slices.Contains(gained, now):
			replaced++
		default:
			shuffled++
		}
	}
	return replaced >= 1 && stayed >= 4 && shuffled == 0
}
