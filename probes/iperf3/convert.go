package iperf3

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/unit"
)

func (d *document) run() Run {
	s := cmp.Or(d.Start, &start{})
	streams := count(s.Test.Streams)
	r := Run{
		Outcome: d.outcome(), Version: strings.TrimPrefix(s.Version, "iperf "), Family: s.family(), AtServer: s.Accepted != nil,
		Protocol: "tcp", Streams: int(streams), Reverse: s.Test.Reverse != 0, Bidirectional: d.bidirectional(s),
		RampUp: seconds(s.Test.Omit), Duration: seconds(s.Test.Duration), Rate: unit.Rate(s.streamRate() * streams),
		Window: size(s.Window), WriteSize: size(s.Test.WriteSize), MSS: int(count(cmp.Or(s.MSS, s.DefaultMSS))),
		Here: s.buffers(),
	}
	if strings.EqualFold(s.Test.Protocol, "udp") || d.End != nil && len(d.End.Sum) > 0 {
		r.Protocol = "udp"
	}
	// Rows hold times in nanoseconds, which end in 2262.
	if epoch := s.Timestamp.Seconds; epoch > 0 && epoch < 9e9 {
		r.Time = time.Unix(int64(epoch), 0).UTC()
	}
	if d.Server != nil && d.Server.Start != nil {
		r.There = d.Server.Start.buffers()
	}
	if !r.OK() {
		return r
	}
	r.Here.CPUPct, r.There.CPUPct = count(d.End.CPU.Here), count(d.End.CPU.There)
	for index, outbound := range r.Outbound() {
		r.Transfers = append(r.Transfers, d.transfer(r, index, outbound))
	}
	return r
}

func (s *start) buffers() End {
	return End{SendBuffer: size(s.SendBuffer), ReceiveBuffer: size(s.ReceiveBuffer)}
}

// streamRate is the lower of --bitrate and --fq-rate, where either is set.
func (s *start) streamRate() float64 {
	written, paced := count(s.Rate), count(s.PacingRate)
	return cmp.Or(min(written, paced), written, paced)
}

func (s *start) family() row.Family {
	address, err := netip.ParseAddr(s.Connected.at(0).RemoteHost)
	switch {
	case err != nil:
		return ""
	case address.Unmap().Is4():
		return row.IPv4
	}
	return row.IPv6
}

// bidirectional also goes by the streams, since test_start says so only from 3.13.
func (d *document) bidirectional(s *start) bool {
	return s.Test.Bidirectional != 0 || s.Test.Streams > 0 && float64(len(s.Connected)) == 2*s.Test.Streams
}

func (d *document) transfer(r Run, index int, outbound bool) Transfer {
	t := Transfer{Outbound: outbound}
	own := d.readIntervals(&t, r.Bidirectional, outbound)
	if !outbound && d.Server != nil {
		// The server sent, so its intervals have the windows and the RTT.
		var theirs Transfer
		if d.Server.readIntervals(&theirs, r.Bidirectional, true); len(theirs.Intervals) > 0 {
			t.Intervals = theirs.Intervals
		}
	}
	sent := slices.Concat(d.End.Sent, d.End.SentBack).at(index)
	received := slices.Concat(d.End.Received, d.End.ReceivedBack).at(index)
	if r.Protocol == "udp" {
		sent = slices.Concat(d.End.Sum, d.End.SumBack).at(index)
		t.LossPct, t.JitterMs = percent(sent.LossPct), known(sent.JitterMs)
		t.Received = datagramsReceived(sent, received, own, outbound)
	} else {
		t.Received, t.Congestion = rate(received.BPS), d.End.SenderCongestion
		if r.Bidirectional && !outbound {
			t.Congestion = d.End.ReceiverCongestion // with both sending, the sender is the end that prints
		}
		if resent := known(sent.Retransmits); resent != nil {
			t.Retransmits = new(int64(*resent))
		}
	}
	t.Sent, t.Seconds = rate(sent.BPS), count(cmp.Or(received.Seconds, sent.Seconds))
	t.LinkBytes, t.LinkSeconds = max(t.LinkBytes, size(sent.Bytes), size(received.Bytes)), t.Seconds+r.RampUp.Seconds()
	// A server prints its summary before it hears the client's, with zeros for that end.
	switch {
	case r.AtServer && outbound:
		t.Received, t.LossPct, t.JitterMs = nil, nil, nil
	case r.AtServer:
		t.Sent, t.Retransmits = nil, nil
	}
	return t
}

// datagramsReceived does not take UDP's sum, which is the sender's rate. Only 3.11 and later print the receiver's.
func datagramsReceived(sent, received, own sum, outbound bool) *unit.Rate {
	switch lost := percent(sent.LossPct); {
	case received.Seconds > 0:
		return rate(received.BPS)
	case !outbound && own.Seconds > 0:
		return rate(own.BPS)
	case lost != nil:
		return rate(sent.BPS * (1 - *lost/100))
	}
	return nil
}

// readIntervals fills in one direction's intervals, and sums up those after the ramp-up.
func (d *document) readIntervals(t *Transfer, bidirectional, outbound bool) (total sum) {
	for _, report := range d.Intervals {
		var merged Interval
		var streams, length float64
		for _, stream := range report.Streams {
			if bidirectional && stream.Sender != outbound {
				continue
			}
			t.LinkBytes = size(float64(t.LinkBytes) + count(stream.Bytes))
			if stream.Omitted || stream.Seconds < 1e-6 {
				continue
			}
			streams, length = streams+1, count(stream.Seconds)
			total.Bytes += count(stream.Bytes)
			merged.Rate += unit.Rate(count(stream.Bytes) * 8 / stream.Seconds)
			merged.CongestionWindow += size(stream.Cwnd)
			merged.PeerWindow += size(stream.PeerWindow)
			merged.Retransmits += count(stream.Resent)
			merged.RTTMs += count(stream.RTTMicros) / 1000
		}
		total.Seconds += length
		// The receiver's last report covers only the moment in which the path drains.
		if streams > 0 && length >= 0.09 {
			merged.RTTMs /= streams
			t.Intervals = append(t.Intervals, merged)
		}
	}
	if total.Seconds > 0 {
		total.BPS = total.Bytes * 8 / total.Seconds
	}
	return total
}

// known is nil for the -1, signed or unsigned, by which iperf3 says that it could not tell.
func known(value *float64) *float64 {
	if value == nil || count(*value) != *value {
		return nil
	}
	return value
}

func count(value float64) float64 {
	if value < 0 || value > 1e16 {
		return 0
	}
	return value
}

// percent allows for duplicates, which some versions count as negative loss.
func percent(value *float64) *float64 {
	if value == nil {
		return nil
	}
	return new(min(max(*value, 0), 100))
}

func size(bytes float64) unit.Size { return unit.Size(count(bytes)) }

func seconds(value float64) time.Duration {
	return time.Duration(min(count(value), 1e9) * float64(time.Second))
}

func rate(bps float64) *unit.Rate { return new(unit.Rate(count(bps))) }
