// Package route tells a change of route from load balancing and from silence,
// and says what a route crosses. It does no I/O.
package route

import (
	"slices"

	"longhaul/internal/row"
)

// Graph holds the addresses seen at TTL n at index n-1. None means unknown, never different.
type Graph [][]string

// GraphOf merges traces.
func GraphOf(traces ...row.Hops) Graph {
	var g Graph
	for _, hops := range traces {
		for i, hop := range withoutRepeats(hops) {
			if i == len(g) {
				g = append(g, nil)
			}
			for _, address := range hop.Addresses {
				if !slices.Contains(g[i], address) {
					g[i] = append(g[i], address)
				}
			}
		}
	}
	return g
}

// withoutRepeats silences an address that has answered before, as a firewall's
// refusal, a loop or a late answer makes it do, and cuts the silent tail.
func withoutRepeats(hops row.Hops) row.Hops {
	kept, end := slices.Clone(hops), 0
	for i, hop := range hops {
		if len(hop.Addresses) == 1 && slices.ContainsFunc(hops[:i], func(h row.Hop) bool { return len(h.Addresses) == 1 && h.Addresses[0] == hop.Addresses[0] }) {
			kept[i] = row.Hop{LossPct: 100}
		} else if len(hop.Addresses) > 0 {
			end = i + 1
		}
	}
	return kept[:end]
}

func (g Graph) at(i int) []string {
	if i < len(g) {
		return g[i]
	}
	return nil
}

func (g Graph) has(address string) bool {
	return slices.ContainsFunc(g, func(addresses []string) bool { return slices.Contains(addresses, address) })
}

// Branches is the most addresses at one TTL.
func (g Graph) Branches() int {
	most := 1
	for _, addresses := range g {
		most = max(most, len(addresses))
	}
	return most
}

// without lists the addresses that are not among others.
func without(addresses, others []string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return slices.Contains(others, address) })
}

func within(a, b []string) bool {
	return !slices.ContainsFunc(a, func(address string) bool { return !slices.Contains(b, address) })
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(address string) bool { return slices.Contains(b, address) })
}

// firstConflict is the index of the first TTL at which each graph has an address that the other lacks, or -1.
func (g Graph) firstConflict(other Graph) int {
	for i, addresses := range g {
		if !within(addresses, other.at(i)) && !within(other.at(i), addresses) {
			return i
		}
	}
	return -1
}

// Detour is how a new route differs from the old.
type Detour struct {
	// TTL is the first at which they differ.
	TTL int `json:"ttl"`
	// PartsAfter is the last hop that they share, or empty if they part at the sender.
	PartsAfter string `json:"parts_after,omitempty"`
	// RejoinsAt is empty if they are not seen to meet again.
	RejoinsAt string   `json:"rejoins_at,omitempty"`
	Left      []string `json:"left"`
	Took      []string `json:"took"`
}

// detourOf compares two routes that are known to differ.
func detourOf(old, now Graph) Detour {
	first := old.firstConflict(now)
	for i := 0; first < 0; i++ { // traces of a flap hold both routes
		if i == len(now) || len(old.at(i)) > 0 && len(now[i]) > 0 && len(old[i]) != len(now[i]) {
			first = min(i, len(old))
		}
	}
	detour := Detour{TTL: first + 1, Left: []string{}, Took: []string{}}
	for _, addresses := range now[:first] {
		if len(addresses) > 0 {
			detour.PartsAfter = addresses[0]
		}
	}
	for i := first; i < len(now); i++ {
		fresh := slices.DeleteFunc(slices.Clone(now[i]), old.has)
		detour.Took = append(detour.Took, fresh...)
		if len(fresh) > 0 && (i == first || len(old.at(i)) > 0) {
			detour.RejoinsAt = ""
		} else if detour.RejoinsAt == "" && len(now[i]) > 0 && len(fresh) == 0 {
			detour.RejoinsAt = now[i][0]
		}
	}
	for _, addresses := range old[first:] {
		if slices.Contains(addresses, detour.RejoinsAt) {
			break
		}
		detour.Left = append(detour.Left, slices.DeleteFunc(slices.Clone(addresses), now.has)...)
	}
	return detour
}
