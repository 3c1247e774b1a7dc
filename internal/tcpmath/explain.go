package tcpmath

import (
	"cmp"

	"longhaul/internal/row"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
)

// Explain writes the evidence, what follows from it, and the verdict into a test's row.
func Explain(r *row.Throughput, e Evidence, distance unit.Distance) {
	r.Limit, r.Sentence = Judge(e)
	r.CapacityBPS, r.TargetBPS = seen(e.Capacity), seen(e.Cap)
	r.BPSKm = seen(BandwidthDistance(e.Rate, distance))
	e.Idle.describe(&r.IdleLossPct, &r.IdleRTTMinMs, &r.IdleRTTMedianMs, &r.IdleRTTMeanMs,
		&r.IdleRTTSDMs, &r.IdleRTTIQRMs, &r.IdleRTTP90Ms, &r.IdleRTTMaxMs)
	e.Loaded.describe(&r.LoadedLossPct, &r.LoadedRTTMinMs, &r.LoadedRTTMedianMs, &r.LoadedRTTMeanMs,
		&r.LoadedRTTSDMs, &r.LoadedRTTIQRMs, &r.LoadedRTTP90Ms, &r.LoadedRTTMaxMs)
	r.SenderCPUPct, r.SenderCPUWaitPct = seen(e.Sender.CPUPct), e.Sender.waiting()
	r.ReceiverCPUPct, r.ReceiverCPUWaitPct = seen(e.Receiver.CPUPct), e.Receiver.waiting()
	r.SenderCorePct, r.SenderCoreSeries = mean(e.Sender.Core), e.Sender.Core
	r.SenderDiskPct, r.SenderDiskSeries = mean(e.Sender.Disk), e.Sender.Disk
	r.ReceiverCorePct, r.ReceiverCoreSeries = mean(e.Receiver.Core), e.Receiver.Core
	r.ReceiverDiskPct, r.ReceiverDiskSeries = mean(e.Receiver.Disk), e.Receiver.Disk
	e.explainDelay(r)
	if !e.UDP {
		e.explainSockets(r)
		e.explainBounds(r)
	}
}

func (p Pings) describe(loss, least, median, mean, sd, iqr, p90, most **float64) {
	if p.Sent > 0 {
		*loss = new(100 * float64(p.Sent-len(p.RTTs)) / float64(p.Sent))
	}
	if s := stats.Summarize(p.RTTs); s.Count > 0 {
		*least, *median, *mean, *sd, *iqr, *p90, *most = &s.Min, &s.Median, &s.Mean, &s.SD, new(s.IQR()), &s.P90, &s.Max
	}
}

func (h Host) waiting() *float64 {
	if h.Thread == nil {
		return nil
	}
	return &h.Thread.WaitingPct
}

func (e Evidence) explainDelay(r *row.Throughput) {
	base, loaded := e.BaseRTT(), e.loadedRTTs()
	if base <= 0 {
		return
	}
	r.BDPBytes = seen(BDP(cmp.Or(e.Capacity, e.Rate), base))
	if len(loaded) > 0 {
		r.QueueBytes = new(float64(Queue(e.Rate, milliseconds(median(loaded)), base)))
		r.BufferDelayPct = new(max(0, BufferDelay(milliseconds(stats.Mean(loaded)), base)))
	}
}

func (e Evidence) explainSockets(r *row.Throughput) {
	sending := e.sending()
	if limited := sending.Limited; limited != nil {
		r.ReceiveWindowLimitedPct, r.SendBufferLimitedPct = &limited.ReceiveWindowPct, &limited.SendBufferPct
	}
	r.CwndBytes, r.ReceiveWindowBytes, r.TCPRTTMs = seen(median(sending.Cwnd)), seen(e.offered()), seen(median(sending.RTTMs))
	r.SendBufferBytes, r.ReceiveBufferBytes = seen(e.granted(sending.Buffer)), seen(e.granted(e.receiving().Buffer))
}

// offered is the receiver's window, summed over the streams.
func (e Evidence) offered() float64 {
	return cmp.Or(median(e.sending().PeerWindow), median(e.receiving().Window))
}

func (e Evidence) explainBounds(r *row.Throughput) {
	if sent, resent := e.traffic(); e.Retransmits != nil && sent > 0 {
		r.EfficiencyPct = new(float64(Efficiency(sent, resent)))
	}
	if e.Capacity > 0 && e.Rate > 0 {
		r.TransferTimeRatio = new(TransferTimeRatio(e.Rate, e.payloadCapacity()))
	}
	base := e.BaseRTT()
	if base <= 0 {
		return
	}
	window, sendBuffers := e.offered(), float64(e.sending().Buffer)*e.streams()
	r.WindowLimitBPS = seen(WindowLimit(unit.Size(cmp.Or(min(window, sendBuffers), window)), base))
	if loss := e.resentPct(); loss > 0 {
		r.MathisBPS = new(float64(Mathis(e.mss(), base, unit.Percent(loss))) * e.streams())
	}
}

// seen leaves a zero out of the row.
func seen[T ~float64 | ~int64](value T) *float64 {
	if value <= 0 {
		return nil
	}
	return new(float64(value))
}

func mean(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(stats.Mean(values))
}
