// Package iperf3 reads the JSON that iperf3 prints, from version 3.0 on. It does no I/O.
package iperf3

import (
	"fmt"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// Run is one test, as its client or its server printed it. A value that the
// version does not print is zero, or nil where zero is a result.
type Run struct {
	row.Outcome
	Version string
	// Time is zero where the run failed before it began.
	Time   time.Time
	Family row.Family `json:",omitempty"`
	// AtServer says that the server printed it.
	AtServer bool `json:",omitempty"`

	Protocol               string
	Streams                int
	Reverse, Bidirectional bool `json:",omitempty"`
	RampUp, Duration       time.Duration
	// Rate is the cap on all the streams of one direction together.
	Rate              unit.Rate `json:",omitempty"`
	Window, WriteSize unit.Size `json:",omitempty"`
	MSS               int       `json:",omitempty"`

	// Here is the end that printed the run, and There the other one.
	Here, There End
	// Transfers has one entry for each direction carried, and none for a failed run.
	Transfers []Transfer `json:",omitempty"`
}

// End is what a run says about one of its hosts.
type End struct {
	// CPUPct is iperf3's own use, where 100 is one core.
	CPUPct float64
	// SendBuffer and ReceiveBuffer are as the kernel reported them when the test began.
	SendBuffer, ReceiveBuffer unit.Size `json:",omitempty"`
}

// Transfer is one direction of a run, after its ramp-up.
type Transfer struct {
	// Outbound says that the end which printed the run sent the data.
	Outbound bool
	// Received is nil in the file of a server that sent, which never learns it, and for
	// old UDP whose loss is not a number. Sent is nil in the file of a server that received.
	Received, Sent *unit.Rate `json:",omitempty"`
	Seconds        float64
	// LinkBytes and LinkSeconds include the ramp-up.
	LinkBytes   unit.Size
	LinkSeconds float64

	Congestion        string   `json:",omitempty"`
	Retransmits       *int64   `json:",omitempty"`
	LossPct, JitterMs *float64 `json:",omitempty"`
	Intervals         []Interval
}

// Interval is one report on all the streams of a direction. Only a sender knows the windows and RTT.
type Interval struct {
	Rate unit.Rate
	// CongestionWindow and PeerWindow are summed over the streams.
	CongestionWindow, PeerWindow unit.Size `json:",omitempty"`
	RTTMs, Retransmits           float64   `json:",omitempty"`
}

// Outbound lists, for each direction that the run carried or was to carry,
// whether the end which printed it was the sender. Client to server comes first.
func (r Run) Outbound() []bool {
	if r.Bidirectional {
		return []bool{!r.AtServer, r.AtServer}
	}
	return []bool{r.Reverse == r.AtServer}
}

// Threaded reports whether this version gives each stream a thread of its own.
func (r Run) Threaded() bool {
	var major, minor int
	_, _ = fmt.Sscanf(r.Version, "%d.%d", &major, &minor) // a version that cannot be read counts as old
	return major > 3 || major == 3 && minor >= 16
}
