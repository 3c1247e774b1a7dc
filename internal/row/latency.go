package row

func init() {
	declare[Latency]("Round trips to the far end, from the path's first node.")
}

// Latency is one burst of pings.
type Latency struct {
	Attempt
	Sent        *int     `field:"sent" doc:"Pings sent. Absent when the tool did not run."`
	Received    *int     `field:"received" doc:"Pings answered, each counted once."`
	Duplicates  *int     `field:"duplicates" doc:"Extra copies of answers."`
	LossPct     *float64 `field:"loss_pct" doc:"Share of pings not answered."`
	RTTMinMs    *float64 `field:"rtt_min_ms" doc:"Least round-trip time."`
	RTTP25Ms    *float64 `field:"rtt_p25_ms" doc:"Lower quartile."`
	RTTMedianMs *float64 `field:"rtt_median_ms" doc:"Median."`
	RTTP75Ms    *float64 `field:"rtt_p75_ms" doc:"Upper quartile."`
	RTTP90Ms    *float64 `field:"rtt_p90_ms" doc:"90th percentile."`
	RTTMaxMs    *float64 `field:"rtt_max_ms" doc:"Greatest round-trip time."`
	RTTMeanMs   *float64 `field:"rtt_mean_ms" doc:"Mean."`
	RTTSDMs     *float64 `field:"rtt_sd_ms" doc:"Standard deviation."`
	ReplyTTL    *int     `field:"reply_ttl" doc:"TTL or hop limit left in the answers."`
	Loaded      bool     `field:"loaded" doc:"The pings overlapped one of our throughput tests. Such rows stay out of baselines and alarms."`
}

// Measurement implements Row.
func (Latency) Measurement() string { return "latency" }
