package throughput

import (
	"cmp"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
	"longhaul/probes/iperf3"
)

// Saved turns a saved run into a row for each direction that it carried, with a
// verdict as far as its data allows. The attempt gives the time, the tags, and
// the direction from the host where the tool ran to the other one. The site
// gives capacities and distances; it may be nil, or lack the path.
func Saved(run iperf3.Run, attempt row.Attempt, profileName string, s *site.Site) []row.Throughput {
	attempt.Family = cmp.Or(run.Family, attempt.Family, row.IPv4)
	var rows []row.Throughput
	for i, outbound := range run.Outbound() {
		r := row.Throughput{
			Attempt: attempt, Protocol: run.Protocol, Profile: profileName,
			Streams: run.Streams, WindowBytes: int64(run.Window), Bidirectional: run.Bidirectional,
		}
		if !outbound {
			r.Direction = r.Reverse()
		}
		if r.Outcome, r.ToolVersion = run.Outcome, run.Version; run.OK() {
			r.Fingerprint = hash(run.Protocol, run.Streams, run.Window, run.Rate, run.WriteSize, run.Bidirectional, run.Transfers[i].Congestion)
			explainSaved(&r, run, run.Transfers[i], s)
		}
		rows = append(rows, r)
	}
	return rows
}

func explainSaved(r *row.Throughput, run iperf3.Run, t iperf3.Transfer, s *site.Site) {
	e := record(r, run, t)
	if t.Received == nil {
		r.Detail = "this file does not say what arrived; import the receiver's file for that"
		if e.UDP {
			r.Limit = row.LimitUnknown
			return
		}
		// TCP delivers all but the last buffer of what was written.
		r.BPS, e.Rate = r.SentBPS, e.Sent
	}
	var distance unit.Distance
	if s != nil {
		if direction, err := s.Direction(r.Direction); err == nil {
			e.Capacity, distance = direction.Capacity(), direction.Path.Distance
		}
	}
	tcpmath.Explain(r, e, distance)
}

// record writes what iperf3 measured into a row, and gives the same as evidence.
func record(r *row.Throughput, run iperf3.Run, t iperf3.Transfer) tcpmath.Evidence {
	r.ToolVersion, r.Congestion = run.Version, cmp.Or(t.Congestion, r.Congestion)
	r.BPS, r.SentBPS = (*float64)(t.Received), (*float64)(t.Sent)
	r.Retransmits, r.LossPct, r.JitterMs = t.Retransmits, t.LossPct, t.JitterMs
	r.RampUpSeconds, r.LinkBytes, r.LinkSeconds = new(run.RampUp.Seconds()), new(int64(t.LinkBytes)), &t.LinkSeconds
	sender, receiver := run.Here, run.There
	if !t.Outbound {
		sender, receiver = receiver, sender
	}
	e := tcpmath.Evidence{
		UDP: run.Protocol == "udp", Streams: run.Streams, Congestion: r.Congestion, MSS: run.MSS,
		Window: run.Window, Cap: run.Rate, BothWays: run.Bidirectional, Threaded: run.Threaded(),
		Rate: *cmp.Or(t.Received, new(unit.Rate)), Sent: *cmp.Or(t.Sent, new(unit.Rate)), Seconds: t.Seconds,
		Retransmits: t.Retransmits, LossPct: t.LossPct,
		Sender:   tcpmath.Host{Name: r.Src, CPUPct: sender.CPUPct},
		Receiver: tcpmath.Host{Name: r.Dst, CPUPct: receiver.CPUPct},
		Sending:  sendingOf(t.Intervals),
	}
	// Without a window, iperf3 reports only the size that autotuning starts from.
	if run.Window > 0 {
		e.Sending.Buffer, e.Receiving = sender.SendBuffer, &tcpmath.Receiving{Buffer: receiver.ReceiveBuffer}
	}
	return e
}

func sendingOf(intervals []iperf3.Interval) *tcpmath.Sending {
	var s tcpmath.Sending
	keep := func(series *[]float64, value float64) {
		if value > 0 {
			*series = append(*series, value)
		}
	}
	for _, interval := range intervals {
		s.Rate = append(s.Rate, float64(interval.Rate))
		keep(&s.Resent, interval.Retransmits)
		keep(&s.RTTMs, interval.RTTMs)
		keep(&s.Cwnd, float64(interval.CongestionWindow))
		keep(&s.PeerWindow, float64(interval.PeerWindow))
	}
	return &s
}
