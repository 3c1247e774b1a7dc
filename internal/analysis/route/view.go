package route

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// View is a direction's present route, with what is needed to draw and judge it.
type View struct {
	Direction site.Direction
	// Flows has a trace for each flow, and Opposite the same for the other direction.
	Flows, Opposite []row.Hops
	// History is the routine flow's latest traces on this route, oldest first.
	History []row.Hops
	Places  Places
}

// HistoryTraces is as much History as is of use.
const HistoryTraces = 36

// starts finds where loss and delay begin. Fewer traces than these are too few probes to go by.
func (v View) starts() map[string]Start {
	const lossTraces, delayTraces = 6, 3
	starts := map[string]Start{}
	if len(v.History) < lossTraces {
		return starts
	}
	if start, found := DelayStart(v.History[:len(v.History)-delayTraces], latest(v.History, delayTraces)); found {
		starts["delay"] = start
	}
	if start, found := LossStart(latest(v.History, lossTraces)); found {
		starts["loss"] = start
	}
	return starts
}

// slot is the time that stands for a place in a table.
func slot(n int) row.Stamp { return row.Stamp{Time: time.Unix(0, int64(n))} }

// slotsATTL leaves room for every flow's address. A silent hop takes a TTL's
// first slot, so that no figure of an earlier hop can show through it.
const slotsATTL = 1000

// Picture is the hop table and the hop graph.
func (v View) Picture() (nodes []row.HopNode, edges []row.HopEdge) {
	d, graph := v.Direction, GraphOf(v.Flows...)
	sender := row.HopNode{Stamp: slot(1), Direction: d.Direction, Current: true, ID: "0", Address: d.From.Host(d.Family), Name: d.Src, Network: "-", Starts: "-"}
	nodes = []row.HopNode{sender}
	for _, hops := range v.Flows {
		source := sender.ID
		for i, hop := range withoutRepeats(hops) {
			node := v.node(i+1, hop, graph[i])
			if !slices.ContainsFunc(nodes, func(n row.HopNode) bool { return n.ID == node.ID }) {
				nodes = append(nodes, node)
			}
			id := source + ">" + node.ID
			if known := slices.IndexFunc(edges, func(e row.HopEdge) bool { return e.ID == id }); known >= 0 {
				edges[known].Flows++
			} else {
				edges = append(edges, row.HopEdge{Stamp: slot(len(edges) + 1), Direction: d.Direction, Current: true, ID: id, Source: source, Target: node.ID, Flows: 1})
			}
			source = node.ID
		}
	}
	starts := v.starts()
	for _, kind := range []string{"delay", "loss"} {
		if i := slices.IndexFunc(nodes, func(n row.HopNode) bool { return n.Address == starts[kind].Address }); i > 0 {
			nodes[i].Starts = kind
		}
	}
	row.SortByTime(nodes)
	return nodes, edges
}

// node takes a silent hop for the only address that other flows have shown there.
func (v View) node(ttl int, hop row.Hop, known []string) row.HopNode {
	node := row.HopNode{Stamp: slot(ttl * slotsATTL), Direction: v.Direction.Direction, Current: true, TTL: ttl, Address: "*", Starts: "-"}
	if len(hop.Addresses) == 0 && len(known) == 1 {
		hop = v.answerAt(ttl)
	}
	if len(hop.Addresses) > 0 {
		node.Address, node.RTTMs, node.LossPct = hop.Addresses[0], &hop.RTTMs, &hop.LossPct
		node.Stamp = slot(ttl*slotsATTL + 1 + slices.Index(known, node.Address))
	}
	place := v.Places[node.Address]
	node.ID, node.Name, node.Network = fmt.Sprintf("%d %s", ttl, node.Address), cmp.Or(place.Name, node.Address), cmp.Or(place.Network, "-")
	return node
}

func (v View) answerAt(ttl int) row.Hop {
	for _, hops := range v.Flows {
		if hops = withoutRepeats(hops); ttl <= len(hops) && len(hops[ttl-1].Addresses) > 0 {
			return hops[ttl-1]
		}
	}
	return row.Hop{}
}
