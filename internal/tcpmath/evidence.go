package tcpmath

import (
	"cmp"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
)

// Evidence is all that is known of one direction of a test, after its ramp-up.
// Only Rate is needed: whatever else is zero or nil was not seen.
type Evidence struct {
	UDP        bool `json:",omitempty"`
	Streams    int
	Congestion string
	MSS        int
	// Window and Cap are what the profile asked for. Capacity is what the site states.
	Window        unit.Size `json:",omitempty"`
	Cap, Capacity unit.Rate `json:",omitempty"`
	// Threaded says that iperf3 gave each stream a thread, as it does from 3.16.
	Threaded bool `json:",omitempty"`
	// BothWays says that the other direction was loaded too, so that a queue may be either's.
	BothWays bool `json:",omitempty"`

	// Rate is what arrived, and Sent what was written.
	Rate, Sent  unit.Rate
	Seconds     float64
	Retransmits *int64   `json:",omitempty"`
	LossPct     *float64 `json:",omitempty"`

	Idle, Loaded     Pings
	Sender, Receiver Host
	Sending          *Sending   `json:",omitempty"`
	Receiving        *Receiving `json:",omitempty"`
}

// Pings is a run of pings.
type Pings struct {
	Sent int
	// RTTs holds the answers, in milliseconds.
	RTTs []float64
}

// Host is one end of a test.
type Host struct {
	Name string
	// CPUPct is iperf3's use, where 100 is one core.
	CPUPct float64
	// Thread is iperf3's busiest thread.
	Thread *Thread `json:",omitempty"`
	// Core and Disk are the use of the busiest of each, in percent.
	Core, Disk row.Series `json:",omitempty"`
	// SendMax and ReceiveMax are where autotuning stops: the last values of tcp_wmem and tcp_rmem.
	SendMax, ReceiveMax unit.Size `json:",omitempty"`
}

// Thread is how a thread spent its time, in percent.
type Thread struct{ RunningPct, WaitingPct float64 }

// Sending is the sender's TCP_INFO. Each list has one value a sample, summed over the streams.
type Sending struct {
	// Limited is nil for a saved run, since iperf3 does not print it.
	Limited *Limited `json:",omitempty"`
	// Buffer is one stream's, as the kernel reports it.
	Buffer   unit.Size
	MinRTTMs float64

	Rate, RTTMs, Cwnd, PeerWindow, Resent []float64
}

// Limited is the share of the time, in percent, that the streams waited on each thing.
type Limited struct {
	ReceiveWindowPct, SendBufferPct float64
	// IdlePct is the time with nothing to send.
	IdlePct float64
}

// Receiving is the receiver's TCP_INFO, in the same form.
type Receiving struct {
	Buffer   unit.Size
	MinRTTMs float64

	Rate, RTTMs, Window, Unread, OutOfOrder []float64
	// SilenceMs is how long it had been since any stream last got data.
	SilenceMs []float64
}

// BaseRTT is the round trip of the idle path, or zero if nothing shows it.
func (e Evidence) BaseRTT() time.Duration {
	if len(e.Idle.RTTs) > 0 {
		return milliseconds(stats.Median(e.Idle.RTTs))
	}
	return milliseconds(cmp.Or(e.sending().MinRTTMs, e.receiving().MinRTTMs))
}

// loadedRTTs is in milliseconds. Pings go before TCP's own figure, which is smoothed and includes delayed ACKs.
func (e Evidence) loadedRTTs() []float64 {
	for _, rtts := range [][]float64{e.Loaded.RTTs, e.sending().RTTMs, e.receiving().RTTMs} {
		if len(rtts) > 0 {
			return rtts
		}
	}
	return nil
}

func (e Evidence) sending() Sending     { return *cmp.Or(e.Sending, &Sending{}) }
func (e Evidence) receiving() Receiving { return *cmp.Or(e.Receiving, &Receiving{}) }
func (e Evidence) streams() float64     { return float64(max(e.Streams, 1)) }
func (e Evidence) mss() int             { return cmp.Or(e.MSS, 1448) }

// granted is a buffer as people set it. Linux reports twice a size that was asked for.
func (e Evidence) granted(reported unit.Size) unit.Size {
	if e.Window > 0 {
		return reported / 2
	}
	return reported
}

// payloadCapacity is the most of the stated capacity that can be data. Linux's timestamps take 12 bytes of a segment.
func (e Evidence) payloadCapacity() unit.Rate {
	return e.Capacity * unit.Rate(e.mss()) / unit.Rate(e.mss()+12+Headers+framing)
}

// traffic is the bytes sent, with those sent again, and those sent again alone.
func (e Evidence) traffic() (sent, resent unit.Size) {
	if e.Retransmits != nil {
		resent = unit.Size(*e.Retransmits) * unit.Size(e.mss())
	}
	return unit.Size(float64(e.Rate)*e.Seconds/8) + resent, resent
}

// resentPct stands for the loss that TCP met.
func (e Evidence) resentPct() float64 {
	sent, resent := e.traffic()
	if sent <= 0 {
		return 0
	}
	return float64(100 - Efficiency(sent, resent))
}

func (e Evidence) lostPct() float64 { return *cmp.Or(e.LossPct, new(0.0)) }

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// quantile is zero for what was not seen.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stats.Quantile(stats.Sorted(values), q)
}

func median(values []float64) float64 { return quantile(values, 0.5) }
