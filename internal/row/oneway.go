package row

func init() {
	declare[OneWay]("The five IPPM metrics of one direction, by irtt.")
	declare[PathMTU]("The largest packet that crosses a direction.")
}

// OneWay is one direction of an irtt session.
type OneWay struct {
	Attempt
	Sent          *int     `field:"sent" doc:"Packets sent in this direction."`
	DelayMinMs    *float64 `field:"delay_min_ms" doc:"Least one-way delay. Withheld when the clocks disagree."`
	DelayMedianMs *float64 `field:"delay_median_ms" doc:"Median one-way delay. Withheld when the clocks disagree."`
	DelayMaxMs    *float64 `field:"delay_max_ms" doc:"Greatest one-way delay. Withheld when the clocks disagree."`
	ClockOffsetMs *float64 `field:"clock_offset_ms" doc:"Apparent offset of the receiver's clock from the sender's."`
	JitterMs      *float64 `field:"jitter_ms" doc:"Mean change of delay between successive packets."`
	LossPct       *float64 `field:"loss_pct" doc:"Share of packets lost."`
	DuplicatePct  *float64 `field:"duplicate_pct" doc:"Extra copies, as a share of packets."`
	ReorderPct    *float64 `field:"reorder_pct" doc:"Share of packets that arrived after a later one."`
	Loaded        bool     `field:"loaded" doc:"The session overlapped one of our throughput tests."`
}

// Measurement implements Row.
func (OneWay) Measurement() string { return "one_way" }

// PathMTU is one search for the path MTU.
type PathMTU struct {
	Attempt
	MTUBytes      *int   `field:"mtu_bytes" doc:"Largest IP packet that arrived."`
	LocalMTUBytes *int   `field:"local_mtu_bytes" doc:"MTU of the interface that it left by."`
	BlackHole     *bool  `field:"black_hole" doc:"Larger packets vanish with no ICMP error."`
	Hop           string `field:"hop" doc:"Last hop that larger packets reach, where known."`
}

// Measurement implements Row.
func (PathMTU) Measurement() string { return "path_mtu" }
