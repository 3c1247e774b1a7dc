package tcpmath

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"longhaul/internal/stats"
	"longhaul/internal/unit"
)

// signs is evidence boiled down to what the rules ask about.
type signs struct {
	Evidence
	// filled is the rate as a share of the stated capacity, and zero where there is none to go by.
	filled float64
	// baseMs is the idle round trip, or else the least that was seen under load.
	baseMs float64
	// inFlight is the bytes that the rate keeps on the path.
	inFlight float64
	// rates is the rate over spans of a few round trips, as multiples of their median.
	rates []float64
}

func signsOf(e Evidence) signs {
	s := signs{Evidence: e, baseMs: cmp.Or(unit.Milliseconds(e.BaseRTT()), quantile(e.loadedRTTs(), 0))}
	// A test that beat the stated capacity has shown it to be wrong.
	if e.Capacity > 0 && e.Rate <= 1.05*e.Capacity {
		s.filled = float64(e.Rate / e.payloadCapacity())
	}
	rtt := milliseconds(cmp.Or(median(e.loadedRTTs()), s.baseMs))
	s.inFlight = float64(BDP(e.Rate, rtt))
	s.rates = s.smoothed(max(300*time.Millisecond, 2*milliseconds(s.baseMs)))
	return s
}

// smoothed averages out the bursts within a round trip. With too few samples to show a shape it gives none.
func (s signs) smoothed(span time.Duration) (rates []float64) {
	const least = 5
	samples := s.receiving().Rate
	if len(samples) == 0 {
		samples = s.sending().Rate
	}
	if len(samples) < least || s.Seconds <= 0 {
		return nil
	}
	width := min(max(int(math.Round(span.Seconds()/s.Seconds*float64(len(samples)))), 1), len(samples)/least)
	for end := width; end <= len(samples); end++ {
		rates = append(rates, stats.Mean(samples[end-width:end]))
	}
	middle := max(median(rates), 1)
	for i := range rates {
		rates[i] /= middle
	}
	return rates
}

// spread is the gap between two quantiles of the rate, or infinite where its shape is not known.
func (s signs) spread(low, high float64) float64 {
	if s.rates == nil {
		return math.Inf(1)
	}
	return quantile(s.rates, high) - quantile(s.rates, low)
}

// flat says that the rate sat on one level, as only a link or a shaper holds it.
func (s signs) flat() bool { return s.spread(0.35, 0.85) <= 0.04 }

// topped says that the rate kept near its own peak. Under random loss it has no peak to keep to.
func (s signs) topped() bool { return s.spread(0.5, 0.9) <= 0.13 }

// queueMs is a quantile of the delay that the test added.
func (s signs) queueMs(q float64) float64 { return max(0, quantile(s.loadedRTTs(), q)-s.baseMs) }

// jitterMs is the added delay that proves nothing. TCP's own RTT also holds delayed ACKs.
func (s signs) jitterMs() float64 {
	if len(s.Loaded.RTTs) == 0 {
		return max(2, 0.02*s.baseMs)
	}
	return max(0.7, 0.008*s.baseMs, 2*(quantile(s.Idle.RTTs, 0.75)-quantile(s.Idle.RTTs, 0.25)))
}

// queueStands says that the bottleneck had a queue for all but a share q of the time.
func (s signs) queueStands(q float64) bool {
	return s.queueMs(q) >= max(2*s.jitterMs(), 0.08*s.baseMs)
}

// queueShows says that a queue built at least at times.
func (s signs) queueShows() bool {
	return s.queueMs(0.75) >= s.jitterMs() || s.queueMs(0.9) >= 2*s.jitterMs()
}

// lossMoments counts the samples in which a loss showed. Where only a total is known, three segments make one.
func (s signs) lossMoments() int {
	for _, series := range [][]float64{s.sending().Resent, s.receiving().OutOfOrder} {
		if len(series) > 0 && *cmp.Or(s.Retransmits, new(int64(1))) > 0 {
			return len(slices.DeleteFunc(slices.Clone(series), func(value float64) bool { return value == 0 }))
		}
	}
	return int(*cmp.Or(s.Retransmits, new(int64))+2) / 3
}

func (s signs) lossy() bool { return s.lossMoments() >= 4 }

func (s signs) limited() Limited { return *cmp.Or(s.sending().Limited, &Limited{}) }

// windowInUse says that all of the receiver's window was in flight.
func (s signs) windowInUse() bool {
	return s.offered() >= 0.6*s.inFlight && s.offered() <= 1.4*s.inFlight && s.inFlight > 0
}

// windowCloses says that the receiver took back window that it had offered, which it does when nobody reads.
func (s signs) windowCloses() bool {
	var widest, closed float64
	for _, window := range s.sending().PeerWindow {
		if widest = max(widest, window); window < 0.6*widest {
			closed++
		}
	}
	return closed > 0.2*float64(len(s.sending().PeerWindow))
}

// unread says that data piled up at the receiver. On a very short path one write would be enough for that.
func (s signs) unread() bool {
	return s.baseMs >= 1 && quantile(s.receiving().Unread, 0.75) > 2*s.inFlight
}

// busy says that iperf3 on a host had no time to spare.
func (s signs) busy(h Host) bool {
	if h.Thread != nil {
		return h.Thread.RunningPct+h.Thread.WaitingPct >= 88
	}
	// iperf3 3.16 and later has a thread a stream, and past 100 % it must be such a one.
	if s.Threaded || h.CPUPct > 110 {
		return h.CPUPct >= 80*s.streams()
	}
	return h.CPUPct >= 80
}

func (s signs) bbr() bool { return strings.HasPrefix(s.Congestion, "bbr") }

// pauseMs is a silence longer than the kernel's tick and the gap between two packets can explain.
func (s signs) pauseMs() float64 { return 5 + 2*8000*float64(s.mss())/float64(s.Rate) }

// silentShare is the part of the time that nothing had arrived for so long. It is NaN where that is not known.
func (s signs) silentShare(ms float64) float64 {
	var silent float64
	for _, silence := range s.receiving().SilenceMs {
		if silence >= ms {
			silent++
		}
	}
	return silent / float64(len(s.receiving().SilenceMs))
}
