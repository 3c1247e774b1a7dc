// Package ping measures round trips with fping.
package ping

import (
	"longhaul/internal/row"
	"longhaul/internal/stats"
)

// Samples is what became of some pings to one host.
type Samples struct {
	Sent int
	// RTTMs has one value for each ping that was answered.
	RTTMs      []float64
	Duplicates int
	// ReplyTTL is zero where it is not known.
	ReplyTTL int
}

// LossPct is the share of pings not answered, and zero if none was sent.
func (s Samples) LossPct() float64 {
	return 100 * float64(s.Sent-len(s.RTTMs)) / float64(max(s.Sent, 1))
}

// Latency is the row of the samples. With no answer it has the loss, and no delay.
func (s Samples) Latency(attempt row.Attempt) row.Latency {
	latency := row.Latency{
		Attempt: attempt, Sent: new(s.Sent), Received: new(len(s.RTTMs)),
		Duplicates: new(s.Duplicates), LossPct: new(s.LossPct()),
	}
	if len(s.RTTMs) == 0 {
		latency.Outcome = row.OutcomeOf(row.Fail(row.Unreachable, "%s answered none of %d pings", attempt.Dst, s.Sent))
		return latency
	}
	rtt := stats.Summarize(s.RTTMs)
	latency.Outcome = row.OutcomeOf(nil)
	latency.RTTMinMs, latency.RTTMedianMs, latency.RTTMaxMs = &rtt.Min, &rtt.Median, &rtt.Max
	latency.RTTP25Ms, latency.RTTP75Ms, latency.RTTP90Ms = &rtt.P25, &rtt.P75, &rtt.P90
	latency.RTTMeanMs, latency.RTTSDMs = &rtt.Mean, &rtt.SD
	if s.ReplyTTL > 0 {
		latency.ReplyTTL = new(s.ReplyTTL)
	}
	return latency
}
