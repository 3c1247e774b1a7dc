package route

import "slices"

// maxRoutes bounds the routes that are remembered, and so their numbers.
const maxRoutes = 32

// Numbering gives a direction's routes small numbers, and knows them again.
type Numbering struct {
	Number int `json:"number"`
	// Former has the longest unused route first.
	Former []Numbered `json:"former"`
}

// Numbered is a route that has been left.
type Numbered struct {
	Number int   `json:"number"`
	Graph  Graph `json:"graph"`
}

// Change is one move from a route to another.
type Change struct {
	From int `json:"from_route"`
	To   int `json:"to_route"`
	// Returned is true if the new route has been used before.
	Returned bool `json:"returned"`
	Detour
}

func (n *Numbering) move(old, now Graph) Change {
	change := Change{From: n.Number, To: len(n.Former) + 2, Detour: detourOf(old, now)}
	reused := -1
	for i, former := range n.Former {
		if former.Graph.firstConflict(now) < 0 && former.Graph.firstConflict(old) >= 0 {
			reused, change.Returned = i, true
		}
	}
	if reused < 0 && change.To > maxRoutes {
		reused = 0
	}
	if reused >= 0 {
		change.To = n.Former[reused].Number
		n.Former = slices.Delete(n.Former, reused, reused+1)
	}
	n.Number, n.Former = change.To, append(n.Former, Numbered{n.Number, old})
	return change
}
