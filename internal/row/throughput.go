package row

import "encoding/json"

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

	Fingerprint   string   `field:"fingerprint" doc:"Hash of the profile and of both hosts' settings."`
	Streams       int      `field:"streams" doc:"Parallel streams."`
	WindowBytes   int64    `field:"window_bytes" doc:"Socket buffer asked for; 0 leaves it to autotuning."`
	Congestion    string   `field:"congestion" doc:"The sender's congestion control."`
	ToolVersion   string   `field:"tool_version" doc:"Version of iperf3. Before 3.16 all streams share one core."`
	Bidirectional bool     `field:"bidirectional" doc:"The other direction was loaded at the same time."`
	TargetBPS     *float64 `field:"target_bps" doc:"The rate that the test was paced to."`

	BPS           *float64 `field:"bps" doc:"What the receiver got, after ramp-up."`
	SentBPS       *float64 `field:"sent_bps" doc:"What the sender wrote, after ramp-up."`
	Retransmits   *int64   `field:"retransmits" doc:"TCP segments sent again."`
	LossPct       *float64 `field:"loss_pct" doc:"UDP datagrams lost."`
	JitterMs      *float64 `field:"jitter_ms" doc:"UDP jitter."`
	RampUpSeconds *float64 `field:"ramp_up_seconds" doc:"Time left out at the start."`
	LinkBytes     *int64   `field:"link_bytes" doc:"All that the test sent, ramp-up included. Counts against the path's budget."`
	LinkSeconds   *float64 `field:"link_seconds" doc:"How long the test loaded the path, ramp-up included."`
	CapacityBPS   *float64 `field:"capacity_bps" doc:"The capacity stated for this direction."`

	Limit Limit `field:"limit" doc:"The verdict: capacity, receive_window, send_buffer, loss, cpu, disk, rate_cap or unknown."`
	Sentence

	IdleRTTMinMs    *float64 `field:"idle_rtt_min_ms" doc:"Least ping just before the test."`
	IdleRTTMedianMs *float64 `field:"idle_rtt_median_ms" doc:"Median ping just before the test."`
	IdleRTTMeanMs   *float64 `field:"idle_rtt_mean_ms" doc:"Mean ping just before the test."`
	IdleRTTSDMs     *float64 `field:"idle_rtt_sd_ms" doc:"Standard deviation of the ping just before the test."`
	IdleRTTIQRMs    *float64 `field:"idle_rtt_iqr_ms" doc:"Interquartile range of the ping just before the test."`
	IdleRTTP90Ms    *float64 `field:"idle_rtt_p90_ms" doc:"90th percentile of the ping just before the test."`
	IdleRTTMaxMs    *float64 `field:"idle_rtt_max_ms" doc:"Greatest ping just before the test."`
	IdleLossPct     *float64 `field:"idle_loss_pct" doc:"Pings lost just before the test."`

	LoadedRTTMinMs    *float64 `field:"loaded_rtt_min_ms" doc:"Least ping during the test."`
	LoadedRTTMedianMs *float64 `field:"loaded_rtt_median_ms" doc:"Median ping during the test."`
	LoadedRTTMeanMs   *float64 `field:"loaded_rtt_mean_ms" doc:"Mean ping during the test."`
	LoadedRTTSDMs     *float64 `field:"loaded_rtt_sd_ms" doc:"Standard deviation of the ping during the test."`
	LoadedRTTIQRMs    *float64 `field:"loaded_rtt_iqr_ms" doc:"Interquartile range of the ping during the test."`
	LoadedRTTP90Ms    *float64 `field:"loaded_rtt_p90_ms" doc:"90th percentile of the ping during the test."`
	LoadedRTTMaxMs    *float64 `field:"loaded_rtt_max_ms" doc:"Greatest ping during the test."`
	LoadedLossPct     *float64 `field:"loaded_loss_pct" doc:"Pings lost during the test."`

	QueueBytes        *float64 `field:"queue_bytes" doc:"The queue that the test built: added delay times rate."`
	BDPBytes          *float64 `field:"bdp_bytes" doc:"Bandwidth-delay product: idle RTT times the capacity, or times the rate where none is stated."`
	WindowLimitBPS    *float64 `field:"window_limit_bps" doc:"The most that the streams' windows allow at the idle RTT."`
	MathisBPS         *float64 `field:"mathis_bps" doc:"What Reno would reach with these streams at this share of retransmissions. No ceiling for CUBIC or BBR."`
	BPSKm             *float64 `field:"bps_km" doc:"Rate times the path's distance."`
	TransferTimeRatio *float64 `field:"transfer_time_ratio" doc:"RFC 6349: actual over ideal transfer time. Needs a capacity."`
	EfficiencyPct     *float64 `field:"efficiency_pct" doc:"RFC 6349: share of bytes not sent again."`
	BufferDelayPct    *float64 `field:"buffer_delay_pct" doc:"RFC 6349: rise of RTT under load."`

	ReceiveWindowLimitedPct *float64 `field:"rwnd_limited_pct" doc:"Share of the time that the sender waited for the receiver's window."`
	SendBufferLimitedPct    *float64 `field:"sndbuf_limited_pct" doc:"Share of the time that the sender waited for its own send buffer."`
	CwndBytes               *float64 `field:"cwnd_bytes" doc:"Median congestion window, summed over the streams."`
	ReceiveWindowBytes      *float64 `field:"rwnd_bytes" doc:"Median window that the receiver offered, summed over the streams."`
	TCPRTTMs                *float64 `field:"tcp_rtt_ms" doc:"Median of the sender's smoothed RTT."`
	SendBufferBytes         *float64 `field:"send_buffer_bytes" doc:"Send buffer granted to a stream: half of what Linux reports for a window asked for, else the size that autotuning reached."`
	ReceiveBufferBytes      *float64 `field:"receive_buffer_bytes" doc:"Receive buffer granted to a stream, counted in the same way."`

	SenderCPUPct       *float64 `field:"sender_cpu_pct" doc:"CPU that iperf3 used on the sender; 100 is one core."`
	SenderCPUWaitPct   *float64 `field:"sender_cpu_wait_pct" doc:"Share of the time that iperf3 on the sender was ready to run and had no core."`
	SenderCorePct      *float64 `field:"sender_core_pct" doc:"Mean use of the sender's busiest core, from netdata."`
	SenderDiskPct      *float64 `field:"sender_disk_pct" doc:"Mean use of the sender's busiest disk, from netdata."`
	SenderCoreSeries   Series   `field:"sender_core_series_pct" doc:"The sender's busiest core, second by second, as a JSON list."`
	SenderDiskSeries   Series   `field:"sender_disk_series_pct" doc:"The sender's busiest disk, second by second, as a JSON list."`
	ReceiverCPUPct     *float64 `field:"receiver_cpu_pct" doc:"CPU that iperf3 used on the receiver; 100 is one core."`
	ReceiverCPUWaitPct *float64 `field:"receiver_cpu_wait_pct" doc:"Share of the time that iperf3 on the receiver was ready to run and had no core."`
	ReceiverCorePct    *float64 `field:"receiver_core_pct" doc:"Mean use of the receiver's busiest core, from netdata."`
	ReceiverDiskPct    *float64 `field:"receiver_disk_pct" doc:"Mean use of the receiver's busiest disk, from netdata."`
	ReceiverCoreSeries Series   `field:"receiver_core_series_pct" doc:"The receiver's busiest core, second by second, as a JSON list."`
	ReceiverDiskSeries Series   `field:"receiver_disk_series_pct" doc:"The receiver's busiest disk, second by second, as a JSON list."`
}

// Measurement implements Row.
func (Throughput) Measurement() string { return "throughput" }

// Series is one value a second.
type Series []float64

// MarshalText gives a JSON list, or nothing for no values.
func (s Series) MarshalText() ([]byte, error) {
	if len(s) == 0 {
		return nil, nil
	}
	return json.Marshal([]float64(s))
}

// UnmarshalText reads what MarshalText wrote.
func (s *Series) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	return json.Unmarshal(text, (*[]float64)(s))
}
