package tcpmath

import (
	"longhaul/internal/row"
)

// ruling is a verdict, and the wording that explains it. The zero value passes to the next rule.
type ruling struct {
	limit   row.Limit
	wording string
	// host is the end to blame, if one is.
	host Host
}

type rule func(signs) ruling

// Judge names what held a test back, and says so with its evidence and remedy.
// Direct readings go before inferences, and the first rule that holds decides.
func Judge(e Evidence) (row.Limit, row.Sentence) {
	rules := []rule{paced, full, starved, stalled, queued, buffered, windowed, farSender, probing, overflowing, lossy}
	if e.UDP {
		rules = []rule{paced, full, starved, queued, datagramsLost}
	}
	s := signsOf(e)
	for _, try := range rules {
		if r := try(s); r.limit != "" {
			return r.limit, s.say(r)
		}
	}
	return row.LimitUnknown, s.say(ruling{wording: s.missing()})
}

// datagramsLostPct is the loss from which a UDP test has not carried its rate.
const datagramsLostPct = 0.5

func paced(s signs) ruling {
	if s.Cap > 0 && s.Rate >= 0.93*s.Cap && s.lostPct() < datagramsLostPct {
		return ruling{limit: row.LimitRateCap, wording: "paced"}
	}
	return ruling{}
}

func full(s signs) ruling {
	if s.filled >= 0.9 {
		return ruling{limit: row.LimitCapacity, wording: "full"}
	}
	return ruling{}
}

// starved goes by iperf3's own time. On a busy host it may wait for a core and still keep the path full.
func starved(s signs) ruling {
	// A receiver that is behind makes the sender wait for its window, or lets data pile up.
	behind := s.sending().Limited == nil || s.limited().ReceiveWindowPct >= 10 || s.unread()
	switch {
	case s.queueStands(0.25) && s.flat():
	case s.busy(s.Receiver) && behind:
		return ruling{row.LimitCPU, "cpu", s.Receiver}
	case s.busy(s.Sender):
		return ruling{row.LimitCPU, "cpu", s.Sender}
	}
	return ruling{}
}

// stalled finds a receiver that does not read, which looks like a small buffer but for its window's swings.
func stalled(s signs) ruling {
	switch {
	case s.limited().ReceiveWindowPct < 15 || !s.windowCloses() && !s.unread():
		return ruling{}
	case median(s.Receiver.Disk) >= 90:
		return ruling{row.LimitDisk, "paging", s.Receiver}
	}
	return ruling{row.LimitCPU, "not_reading", s.Receiver}
}

// queued finds a bottleneck by the queue in front of it.
func queued(s signs) ruling {
	q := 0.5
	// A window or a buffer lets data out in bursts, which queue for a moment on a link with room to spare.
	waited := s.limited().ReceiveWindowPct+s.limited().SendBufferPct >= 15
	if waited || s.sending().Limited == nil && !s.lossy() {
		q = 0.2
	}
	switch {
	case !s.queueStands(q):
	case s.BothWays && !s.lossy() && (waited || s.sending().Limited == nil): // the queue may be the other direction's
	case len(s.Loaded.RTTs) == 0 && (waited || !s.topped()): // delayed ACKs lift TCP's RTT too
	default:
		return s.bottleneck("queue")
	}
	return ruling{}
}

// bottleneck tells a full link from a cap below the stated capacity, and from a link shared with others.
func (s signs) bottleneck(wording string) ruling {
	switch {
	case s.filled == 0 || s.filled >= 0.75 || s.BothWays:
		return ruling{limit: row.LimitCapacity, wording: wording}
	case s.spread(0.25, 0.75) <= 0.1 || s.UDP:
		return ruling{limit: row.LimitRateCap, wording: "shaped"}
	}
	return ruling{limit: row.LimitCapacity, wording: "shared"}
}

// buffered reads the sender's own timers. BBR paces, so its waits for a window are short.
func buffered(s signs) ruling {
	switch limited := s.limited(); {
	case limited.ReceiveWindowPct >= max(15, limited.SendBufferPct):
		return ruling{row.LimitReceiveWindow, "receive", s.Receiver}
	case limited.SendBufferPct >= 30:
		return ruling{row.LimitSendBuffer, "send", s.Sender}
	}
	return ruling{}
}

// windowed stands in for those timers where the sender is out of sight.
func windowed(s signs) ruling {
	switch asked := float64(s.Window) * s.streams(); {
	case s.sending().Limited != nil || s.lossy() && !s.topped():
	case s.windowInUse():
		return ruling{row.LimitReceiveWindow, "receive", s.Receiver}
	case asked == 0 || s.inFlight < 0.8*asked:
	case s.offered() == 0:
		return ruling{row.LimitReceiveWindow, "receive", s.Receiver}
	default:
		return ruling{row.LimitSendBuffer, "send", s.Sender}
	}
	return ruling{}
}

// farSender judges a plain server's sending by how its data arrives. With
// window to spare, no loss and no queue, pauses can only be the sender's own.
func farSender(s signs) ruling {
	switch {
	case s.sending().Limited != nil || len(s.receiving().SilenceMs) == 0:
	case s.offered() < 1.4*s.inFlight || s.lossy() || s.BothWays || s.baseMs < 2:
	case s.silentShare(20+1.5*s.baseMs) >= 0.1:
		return ruling{row.LimitCPU, "not_sending", s.Sender}
	case s.spread(0.25, 0.75) > 0.25:
	case s.silentShare(s.pauseMs()) >= 0.06:
		return ruling{row.LimitSendBuffer, "send", s.Sender}
	// A short round trip, or other streams, can hide the pauses. But CUBIC, left free, would have built a queue.
	case (s.baseMs < 20 || s.Streams > 1) && !s.bbr() && len(s.Loaded.RTTs) > 0 && !s.queueShows():
		return ruling{row.LimitSendBuffer, "send", s.Sender}
	}
	return ruling{}
}

// probing knows that BBR keeps the queue empty but for its probes, which then add delay and no rate.
func probing(s signs) ruling {
	if s.bbr() && s.flat() && s.queueMs(0.9) >= max(2*s.jitterMs(), 0.05*s.baseMs) && s.limited().IdlePct < 10 {
		return s.bottleneck("probes")
	}
	return ruling{}
}

// overflowing finds a queue too shallow to stand: TCP climbs to one level, adds a little delay, and loses packets.
func overflowing(s signs) ruling {
	switch peak := s.filled * quantile(s.rates, 0.9); {
	case s.BothWays || s.limited().IdlePct >= 10:
	case s.lossy() && s.flat():
		return s.bottleneck("overflow")
	case !s.topped() || !s.queueShows():
	case peak >= 0.85, s.filled == 0 && s.lossMoments() > 0:
		return ruling{limit: row.LimitCapacity, wording: "overflow"}
	}
	return ruling{}
}

// lossy finds packets lost on a path that was not full.
func lossy(s signs) ruling {
	switch swing := s.spread(0.1, 0.9); {
	case !s.lossy() || s.limited().IdlePct >= 10 || s.queueStands(0.5):
	case s.bbr() && s.sending().Limited == nil && s.spread(0.25, 0.75) > 0.25: // loss alone does not make BBR erratic
	case s.filled > 0 && s.filled < 0.7,
		len(s.Loaded.RTTs) > 0 && !s.queueShows(),
		len(s.loadedRTTs()) > 0 && !s.queueShows() && swing > 0.2,
		// A full link alone makes CUBIC swing by no more than a third.
		len(s.Loaded.RTTs) > 0 && s.rates != nil && swing > 0.55 && s.queueMs(0.5) < s.jitterMs():
		return ruling{limit: row.LimitLoss, wording: "loss"}
	}
	return ruling{}
}

// datagramsLost leaves heavy loss undecided, since a policer drops without a queue too.
func datagramsLost(s signs) ruling {
	roomLeft := s.filled > 0 && s.Sent < 0.9*s.payloadCapacity() || len(s.Loaded.RTTs) > 0 && !s.queueShows()
	if s.lostPct() >= datagramsLostPct && s.lostPct() < 20 && roomLeft {
		return ruling{limit: row.LimitLoss, wording: "datagrams"}
	}
	return ruling{}
}

// missing picks the advice that would most help a test that could not be judged.
func (s signs) missing() string {
	switch {
	case s.Capacity > 0 && s.filled == 0 && s.Rate > 0:
		return "above_capacity"
	case s.Capacity == 0:
		return "no_capacity"
	case s.sending().Limited == nil && !s.UDP:
		return "no_sender"
	}
	return "unknown"
}
