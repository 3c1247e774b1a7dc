package row

func init() {
	declare[Throughput]("One direction of one iperf3 test, with its evidence and verdict.")
}

// Limit is the verdict: what held a test back.
type Limit string

// The verdicts.
const (
	LimitCapacity      Limit = "capacity"
	LimitReceiveWindow Limit = "receive_window"
	LimitSendBuffer    Limit = "send_buffer"
	LimitLoss          Limit = "loss"
	LimitCPU           Limit = "cpu"
	LimitDisk          Limit = "disk"
	LimitRateCap       Limit = "rate_cap"
	LimitUnknown       Limit = "unknown"
)

// Throughput is one direction of one test. Its Sentence gives the verdict's evidence and remedy.
type Throughput struct {
	Attempt
	Protocol string `tag:"protocol" doc:"tcp or udp."`
	Profile  string `tag:"profile" doc:"Name of the profile, or of the sweep."`

	Fingerprint string `field:"fingerprint" doc:"Hash of the profile and of both hosts' settings."`
	Streams     int    `field:"streams" doc:"Parallel streams."`
	WindowBytes int64  `field:"window_bytes" doc:"Socket buffer asked for; 0 leaves it to autotuning."`
	Congestion  string `field:"congestion" doc:"The sender's congestion control."`

	BPS         *float64 `field:"bps" doc:"What the receiver got, after ramp-up."`
	Retransmits *int64   `field:"retransmits" doc:"TCP segments sent again."`
	LossPct     *float64 `field:"loss_pct" doc:"UDP datagrams lost."`
	JitterMs    *float64 `field:"jitter_ms" doc:"UDP jitter."`
	LinkBytes   *int64   `field:"link_bytes" doc:"All that the test sent, ramp-up included. Counts against the path's budget."`
	LinkSeconds *float64 `field:"link_seconds" doc:"How long the test loaded the path, ramp-up included."`
	CapacityBPS *float64 `field:"capacity_bps" doc:"The capacity stated for this direction."`

	Limit Limit `field:"limit" doc:"The verdict: capacity, receive_window, send_buffer, loss, cpu, disk, rate_cap or unknown."`
	Sentence

	IdleRTTMedianMs   *float64 `field:"idle_rtt_median_ms" doc:"Median ping just before the test."`
	IdleLossPct       *float64 `field:"idle_loss_pct" doc:"Pings lost just before the test."`
	LoadedRTTMedianMs *float64 `field:"loaded_rtt_median_ms" doc:"Median ping during the test."`
	LoadedLossPct     *float64 `field:"loaded_loss_pct" doc:"Pings lost during the test."`
	QueueBytes        *float64 `field:"queue_bytes" doc:"Added delay times rate."`

	BDPBytes          *float64 `field:"bdp_bytes" doc:"Bandwidth-delay product."`
	TransferTimeRatio *float64 `field:"transfer_time_ratio" doc:"RFC 6349: actual over ideal transfer time."`
	EfficiencyPct     *float64 `field:"efficiency_pct" doc:"RFC 6349: share of bytes not sent again."`
	BufferDelayPct    *float64 `field:"buffer_delay_pct" doc:"RFC 6349: rise of RTT under load."`
}

// Measurement implements Row.
func (Throughput) Measurement() string { return "throughput" }
