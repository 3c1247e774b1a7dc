package tcpmath

import (
	"cmp"
	"math"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
)

// say gives a ruling its figures. One that is not known is zero, which its wording leaves out.
func (s signs) say(r ruling) row.Sentence {
	figures := row.Figures{"rate": math.Round(float64(s.Rate)), "capacity": float64(s.Capacity)}
	switch r.limit {
	case row.LimitCapacity, row.LimitRateCap:
		figures["cap"], figures["queue"], figures["peak"] = float64(s.Cap), rounded(s.queueMs(0.5)), rounded(s.queueMs(0.9))
		figures["resent"], figures["queued"] = rounded(s.resentPct()), s.queueStands(0.5)
	case row.LimitLoss:
		figures["loss"], figures["bbr"] = rounded(cmp.Or(s.lostPct(), s.resentPct())), s.bbr()
	case row.LimitCPU, row.LimitDisk:
		s.describeHost(r.host, figures)
	case row.LimitReceiveWindow:
		s.describeBuffer(r.host, figures, s.receiving().Buffer, r.host.ReceiveMax, s.limited().ReceiveWindowPct)
		figures["window"] = math.Round(cmp.Or(s.offered(), s.inFlight) / s.streams())
	case row.LimitSendBuffer:
		s.describeBuffer(r.host, figures, s.sending().Buffer, r.host.SendMax, s.limited().SendBufferPct)
		figures["window"] = math.Round(s.inFlight / s.streams())
	}
	return phrase.New("verdict."+r.wording, figures)
}

func (s signs) describeHost(h Host, figures row.Figures) {
	thread := *cmp.Or(h.Thread, &Thread{RunningPct: h.CPUPct})
	figures["host"], figures["running"], figures["waiting"] = h.Name, rounded(thread.RunningPct), rounded(thread.WaitingPct)
	figures["crowded"], figures["core"] = thread.WaitingPct > thread.RunningPct, 0.0
	if len(h.Core) > 0 {
		figures["core"] = rounded(stats.Mean(h.Core))
	}
}

func (s signs) describeBuffer(h Host, figures row.Figures, reported, most unit.Size, waitedPct float64) {
	figures["host"], figures["buffer"], figures["waited"] = h.Name, int64(s.granted(reported)), rounded(waitedPct)
	figures["asked"], figures["streams"] = int64(s.Window), s.streams()
	// Autotuning that stopped short of its limit is not helped by a higher one.
	figures["short"] = s.Window == 0 && reported > 0 && reported < most/2
	figures["need"], figures["wanted"] = 0.0, 0.0
	if need := BDP(s.Capacity, milliseconds(s.baseMs)); s.filled > 0 && need > 0 {
		wanted := BufferFor(max(need/unit.Size(s.streams()), reported))
		figures["need"], figures["wanted"] = int64(need), int64(wanted)
	}
}

// rounded keeps the stored figures short.
func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }
