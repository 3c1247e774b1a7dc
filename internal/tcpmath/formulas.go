// Package tcpmath holds TCP's formulas, and the verdict that rests on them. It does no I/O.
package tcpmath

import (
	"math"
	"math/bits"
	"time"

	"longhaul/internal/unit"
)

// Bytes around a segment's payload.
const (
	// Headers is IPv4's and TCP's, with no options.
	Headers = 40
	// framing is Ethernet's header, checksum, preamble and gap.
	framing = 38
)

// BDP is the bandwidth-delay product: the bytes in flight that fill a path.
func BDP(rate unit.Rate, rtt time.Duration) unit.Size {
	return unit.Size(math.Round(float64(rate) * rtt.Seconds() / 8))
}

// WindowLimit is the most that a window carries.
func WindowLimit(window unit.Size, rtt time.Duration) unit.Rate {
	return unit.Rate(float64(window) * 8 / rtt.Seconds())
}

// MaxTCPRate is RFC 6349's greatest payload rate on Ethernet, in whole frames a second.
func MaxTCPRate(link unit.Rate, mtu int) unit.Rate {
	frames := math.Floor(float64(link) / float64((mtu+framing)*8))
	return unit.Rate(frames * float64((mtu-Headers)*8))
}

// StreamsNeeded is how many streams with one window fill a path.
func StreamsNeeded(bdp, window unit.Size) int64 { return max(1, int64((bdp+window-1)/window)) }

// Mathis is what one Reno stream reaches under random loss, with C = 1. It is no ceiling for CUBIC or BBR.
func Mathis(mss int, rtt time.Duration, loss unit.Percent) unit.Rate {
	return unit.Rate(float64(mss) * 8 / rtt.Seconds() / math.Sqrt(loss.Fraction()))
}

// TransferTimeRatio is RFC 6349's actual over ideal time, for the same bytes at two rates.
func TransferTimeRatio(actual, ideal unit.Rate) float64 { return float64(ideal / actual) }

// Efficiency is RFC 6349's share of bytes not sent again. Sent includes resent.
func Efficiency(sent, resent unit.Size) unit.Percent {
	return unit.Percent(100 * float64(sent-resent) / float64(sent))
}

// BufferDelay is RFC 6349's rise of RTT under load, in percent of the baseline.
func BufferDelay(loaded, baseline time.Duration) float64 {
	return 100 * float64(loaded-baseline) / float64(baseline)
}

// Queue is the bytes that wait at the bottleneck: the added delay times the rate.
func Queue(rate unit.Rate, loaded, baseline time.Duration) unit.Size {
	return BDP(rate, max(loaded-baseline, 0))
}

// BandwidthDistance is in bit/s × km.
func BandwidthDistance(rate unit.Rate, distance unit.Distance) float64 {
	return float64(rate) * float64(distance)
}

// BufferFor is the socket buffer to allow for a BDP: twice it, for the kernel's own
// overhead and for recovery from loss, rounded up to a power of two. Linux takes less than 2 GiB.
func BufferFor(bdp unit.Size) unit.Size {
	return min(unit.Size(1)<<bits.Len64(uint64(2*min(max(bdp, 1), unit.GiB)-1)), math.MaxInt32)
}
