// Package oneway measures delay, loss, jitter, duplication and reordering in each direction, with irtt.
package oneway

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"longhaul/internal/row"
	"longhaul/internal/stats"
)

// session is the part of irtt's JSON that can be trusted. Its own percentages
// overflow under duplication with reordering, so all is computed from the packets.
type session struct {
	Stats struct {
		AtServer   int `json:"server_packets_received"`
		Duplicates int `json:"duplicates"`
	} `json:"stats"`
	RoundTrips []struct {
		Lost       string `json:"lost"`
		Timestamps struct {
			Client, Server struct{ Send, Receive instant }
		} `json:"timestamps"`
	} `json:"round_trips"`
}

// instant is in nanoseconds. The wall clock gives delay, and the monotonic one order and jitter.
type instant struct{ Wall, Monotonic int64 }

type packet struct{ sent, received instant }

// leg is one direction of a session.
type leg struct {
	sent, lost, duplicates int
	// packets are those whose times came home, in the order that they were sent.
	packets []packet
}

// parse splits a session. The server echoes each packet and each copy that it gets,
// and its answers say which it has had, so only a loss at the very end has no direction.
func parse(text []byte) (out, back leg, err error) {
	var s session
	if err := json.Unmarshal(text, &s); err != nil {
		return out, back, fmt.Errorf("irtt's JSON is damaged: %w", err)
	}
	for _, trip := range s.RoundTrips {
		switch times := trip.Timestamps; trip.Lost {
		case "false":
			out.packets = append(out.packets, packet{times.Client.Send, times.Server.Receive})
			back.packets = append(back.packets, packet{times.Server.Send, times.Client.Receive})
		case "true_up":
			out.lost++
		case "true_down":
			back.lost++
		}
	}
	back.sent = len(back.packets) + back.lost
	out.sent = back.sent + out.lost
	if len(out.packets) < 2 || out.sent < len(s.RoundTrips)*3/4 {
		return out, back, row.Fail(row.Unreachable, "the answers stopped after %d of %d packets", out.sent, len(s.RoundTrips))
	}
	slices.SortFunc(back.packets, func(a, b packet) int { return cmp.Compare(a.sent.Monotonic, b.sent.Monotonic) })
	out.duplicates = max(s.Stats.AtServer-back.sent, 0)
	back.duplicates = max(s.Stats.Duplicates-out.duplicates, 0)
	return out, back, nil
}

func (l leg) delay() stats.Summary {
	delays := make([]float64, len(l.packets))
	for i, p := range l.packets {
		delays[i] = float64(p.received.Wall-p.sent.Wall) / 1e6
	}
	return stats.Summarize(delays)
}

func (l leg) jitterMs() float64 {
	changes := make([]float64, len(l.packets)-1)
	for i, next := range l.packets[1:] {
		last := l.packets[i]
		changes[i] = math.Abs(float64(next.received.Monotonic-last.received.Monotonic-(next.sent.Monotonic-last.sent.Monotonic))) / 1e6
	}
	return stats.Mean(changes)
}

// reordered counts the packets that arrived after one sent later, as RFC 4737 does.
func (l leg) reordered() (count int) {
	earliest := int64(math.MaxInt64)
	for _, p := range slices.Backward(l.packets) {
		if p.received.Monotonic > earliest {
			count++
		}
		earliest = min(earliest, p.received.Monotonic)
	}
	return count
}

// fill sets a direction's figures. The apparent offset is half the difference of the least delays,
// which is also what an asymmetric route gives: it counts against the clocks unless they are trusted.
func (l leg) fill(r *row.OneWay, opposite leg, trusted bool) {
	share := func(part, whole int) *float64 { return new(100 * float64(part) / float64(whole)) }
	r.Sent, r.LossPct, r.DuplicatePct = &l.sent, share(l.lost, l.sent), share(l.duplicates, l.sent)
	r.ReorderPct, r.JitterMs = share(l.reordered(), len(l.packets)), new(l.jitterMs())

	delay, other := l.delay(), opposite.delay()
	offset, rtt := (delay.Min-other.Min)/2, delay.Min+other.Min
	r.ClockOffsetMs = &offset
	if min(delay.Min, other.Min) >= 0 && (trusted || math.Abs(offset) <= max(1, rtt/20)) {
		r.DelayMinMs, r.DelayMedianMs, r.DelayMaxMs = &delay.Min, &delay.Median, &delay.Max
	}
}
