package route

import (
	"slices"
	"time"

	"longhaul/internal/row"
)

const (
	levelBursts  = 5
	leastStepMs  = 0.5
	leastStepPct = 2
)

// Level is the reply TTL and least RTT of a path's latest pings.
type Level struct {
	seen    time.Time
	ttl     int
	leastMs []float64
	idleAt  []time.Time
}

// Steps takes the next burst of pings, and reports whether it has left the level.
// A queue only adds delay, so under our own load only a fall is a step.
func (l *Level) Steps(pings row.Latency) (stepped bool) {
	if pings.RTTMinMs == nil || !pings.Time.After(l.seen) {
		return false
	}
	l.seen = pings.Time
	if ttl := pings.ReplyTTL; ttl != nil {
		stepped, l.ttl = l.ttl != 0 && l.ttl != *ttl, *ttl
	}
	least := *pings.RTTMinMs
	if len(l.leastMs) > 0 {
		low, high := slices.Min(l.leastMs), slices.Max(l.leastMs)
		margin := max(leastStepMs, low*leastStepPct/100)
		stepped = stepped || least < low-margin || least > high+margin && !pings.Loaded
	}
	if !pings.Loaded {
		l.leastMs, l.idleAt = append(latest(l.leastMs, levelBursts-1), least), append(latest(l.idleAt, levelBursts-1), pings.Time)
	}
	return stepped
}

// Settle forgets the level of a route that has been left, so that a return to it is a step.
func (l *Level) Settle() { l.leastMs = latest(l.leastMs, 1) }

// IdleSince counts the latest idle bursts, up to five, from a time on.
func (l *Level) IdleSince(from time.Time) int {
	return len(slices.DeleteFunc(slices.Clone(l.idleAt), from.After))
}

func latest[T any](list []T, most int) []T { return list[max(len(list)-most, 0):] }
