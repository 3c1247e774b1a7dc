package row

func init() {
	declare[Uplink]("An uplink's load and errors over one tick, by SNMP.")
	declare[UplinkProtocol]("An uplink's traffic by protocol over one tick, from NetFlow or IPFIX.")
	declare[UplinkTalker]("An uplink's busiest pairs of hosts over one tick, from NetFlow or IPFIX.")
}

// UplinkReading begins every row about an uplink. Its time is the end of the span that it covers.
type UplinkReading struct {
	Stamp
	Uplink string `tag:"uplink" doc:"The uplink's name in the site file."`
}

// Uplink is the change in an interface's counters between two polls.
type Uplink struct {
	UplinkReading
	Outcome
	Up          *bool    `field:"up" doc:"The interface is operational."`
	CapacityBps *float64 `field:"capacity_bps" doc:"The site file's capacity, or else the interface's speed."`
	InBps       *float64 `field:"in_bps" doc:"Rate into the interface. Absent at the first poll, and after its counters were reset."`
	OutBps      *float64 `field:"out_bps" doc:"Rate out of the interface."`
	InPct       *float64 `field:"in_pct" doc:"in_bps as a share of capacity."`
	OutPct      *float64 `field:"out_pct" doc:"out_bps as a share of capacity."`
	InErrors    *int64   `field:"in_errors" doc:"Packets received with errors since the last poll."`
	OutErrors   *int64   `field:"out_errors" doc:"Packets not sent because of errors since the last poll."`
	InDiscards  *int64   `field:"in_discards" doc:"Received packets discarded since the last poll."`
	OutDiscards *int64   `field:"out_discards" doc:"Outgoing packets discarded since the last poll, mostly at a full queue."`
}

// Measurement implements Row.
func (Uplink) Measurement() string { return "uplink" }

// FlowVolume is the traffic of the flow records that arrived in one tick.
type FlowVolume struct {
	Bytes    int64   `field:"bytes" doc:"Bytes, scaled up by the sampling interval."`
	Bps      float64 `field:"bps" doc:"The same, as a rate over the tick."`
	SharePct float64 `field:"share_pct" doc:"Share of the uplink's bytes in the tick."`
}

// UplinkProtocol is one protocol's traffic, both ways together. A protocol with none has no row.
type UplinkProtocol struct {
	UplinkReading
	Protocol string `tag:"protocol" doc:"One of a fixed list: https, quic, http, ssh, dns, gridftp, xrootd, rsync, mail, vpn, iperf3, icmp, other_tcp, other_udp, other."`
	FlowVolume
}

// Measurement implements Row.
func (UplinkProtocol) Measurement() string { return "uplink_protocol" }

// UplinkTalker is one of the busiest pairs of hosts.
type UplinkTalker struct {
	UplinkReading
	Rank        string `tag:"rank" doc:"01 for the busiest, to 10."`
	Source      string `field:"source" doc:"Address that sent."`
	Destination string `field:"destination" doc:"Address that received."`
	FlowVolume
}

// Measurement implements Row.
func (UplinkTalker) Measurement() string { return "uplink_talker" }
