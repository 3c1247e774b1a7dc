package api

import (
	"context"
	"net/http"
	"slices"
	"time"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

// pausesKept outlasts any node's absence, so that none brings an ended pause back.
const pausesKept = 180 * 24 * time.Hour

// Pause holds back the tests that load a path or a disk.
type Pause struct {
	// Since is also the pause's identity.
	Since time.Time `json:"since"`
	// Until is zero for a pause that lasts until it is resumed.
	Until time.Time `json:"until,omitzero"`
	// Nodes is empty for the whole site, one node, or the two ends of a path.
	Nodes  []string `json:"nodes,omitempty"`
	Reason string   `json:"reason,omitempty"`
}

// InForce reports whether the pause has not ended.
func (p Pause) InForce() bool { return p.Until.IsZero() || time.Now().Before(p.Until) }

// Covers reports whether the pause concerns a test between the given nodes, or on the given node.
func (p Pause) Covers(nodes ...string) bool {
	return !slices.ContainsFunc(p.Nodes, func(node string) bool { return !slices.Contains(nodes, node) })
}

// Sentence says what is paused, until when and why.
func (p Pause) Sentence() row.Sentence {
	figures := row.Figures{"nodes": append([]string{}, p.Nodes...), "until": 0, "reason": p.Reason}
	if !p.Until.IsZero() {
		figures["until"] = p.Until.Unix()
	}
	return phrase.New("pause.paused", figures)
}

// Pauses are past and present pauses, oldest first. A pause can only be added or
// cut short, so the hub's list and a node's always merge, whichever was away.
type Pauses []Pause

// Holding gives the pause in force that holds back a direction's tests, if any.
func (p Pauses) Holding(direction row.Direction) (Pause, bool) {
	i := slices.IndexFunc(p, func(pause Pause) bool { return pause.InForce() && pause.Covers(direction.Src, direction.Dst) })
	if i < 0 {
		return Pause{}, false
	}
	return p[i], true
}

// Merge gives the pauses of both lists, each with its earlier end, and those of them that are news to p.
func (p Pauses) Merge(others Pauses) (merged, news Pauses) {
	merged = slices.Clone(p)
	for _, other := range others {
		i, known := slices.BinarySearchFunc(merged, other.Since, func(pause Pause, since time.Time) int { return pause.Since.Compare(since) })
		switch {
		case other.forgotten():
			continue
		case !known:
			merged = slices.Insert(merged, i, other)
		case !other.Until.IsZero() && (merged[i].Until.IsZero() || other.Until.Before(merged[i].Until)):
			merged[i] = other
		default:
			continue
		}
		news = append(news, other)
	}
	return slices.DeleteFunc(merged, Pause.forgotten), news
}

func (p Pause) forgotten() bool { return !p.Until.IsZero() && time.Since(p.Until) > pausesKept }

// PauseExchange tells the hub of a node's pauses.
type PauseExchange struct {
	Pauses Pauses `json:"pauses"`
	// Wait holds the answer until the hub has news, or for LongPoll.
	Wait bool `json:"wait"`
}

// ExchangePauses gives the hub's pauses, once it has merged the caller's.
func (c *Client) ExchangePauses(ctx context.Context, exchange PauseExchange) (pauses Pauses, err error) {
	err = c.Call(ctx, http.MethodPost, "/node/pauses", exchange, &pauses)
	return pauses, err
}
