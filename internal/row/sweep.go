package row

func init() {
	declareDerived[SweepCell]("One cell of a sweep's grid in one direction, after a round. The rows of one result share a time.")
	declareDerived[SweepAdvice]("What a sweep found in one direction, after a round: the recommended profile, the knee and the fit.")
}

// SweepKey says which result a row belongs to.
type SweepKey struct {
	Stamp `json:"-"`
	Direction
	Sweep string `json:"sweep" tag:"sweep" doc:"Name of the sweep."`
}

// SweepSettings are the main settings of a cell.
type SweepSettings struct {
	Streams     int    `json:"streams" field:"streams" doc:"Parallel streams."`
	WindowBytes int64  `json:"window_bytes" field:"window_bytes" doc:"Window of each stream; 0 is auto."`
	Congestion  string `json:"congestion" field:"congestion" doc:"Congestion control."`
}

// SweepCell is one profile's results. It has no rate if it was refused, or left out by an adaptive search.
type SweepCell struct {
	SweepKey
	Cell string `json:"cell" tag:"cell" doc:"The cell's settings in words, such as 4 × 512 KiB cubic."`
	SweepSettings
	Variant     string   `json:"variant" field:"variant" doc:"Its settings other than streams and window, in words."`
	Tests       int      `json:"tests" field:"tests" doc:"Tests that its figures come from: at most the last 20."`
	BPS         *float64 `json:"bps,omitempty" field:"bps" doc:"Mean rate."`
	LowBPS      *float64 `json:"low_bps,omitempty" field:"low_bps" doc:"Lower end of the mean's 95 % interval. Needs two tests."`
	HighBPS     *float64 `json:"high_bps,omitempty" field:"high_bps" doc:"Upper end of that interval."`
	LoadedRTTMs *float64 `json:"loaded_rtt_ms,omitempty" field:"loaded_rtt_ms" doc:"Median round trip during its tests."`
	FittedRTTMs *float64 `json:"fitted_rtt_ms,omitempty" field:"fitted_rtt_ms" doc:"The fitted curve's round trip at its rate."`
	Recommended bool     `json:"recommended" field:"recommended" doc:"It is the recommended profile."`
	Failure     Status   `json:"failure,omitempty" field:"failure" doc:"The status of its last attempt, if that failed."`
	Detail      string   `json:"detail,omitempty" field:"detail" doc:"What failed, and what to do."`
}

// Measurement implements Row.
func (SweepCell) Measurement() string { return "sweep_cell" }

// SweepAdvice is one direction's conclusion. Its settings are those of the recommended profile.
type SweepAdvice struct {
	SweepKey
	Sentence
	SweepSettings
	Recommended string   `json:"recommended" field:"recommended" doc:"The recommended cell: the gentlest within 5 % of the fastest."`
	BPS         float64  `json:"bps" field:"bps" doc:"Its mean rate."`
	FastestBPS  float64  `json:"fastest_bps" field:"fastest_bps" doc:"Mean rate of the fastest cell."`
	Alike       int      `json:"alike" field:"alike" doc:"Cells that cannot be told from the fastest, itself included."`
	IdleRTTMs   *float64 `json:"idle_rtt_ms,omitempty" field:"idle_rtt_ms" doc:"Median round trip before the tests."`
	Knee        string   `json:"knee,omitempty" field:"knee" doc:"The cell past which more window or streams gains no rate."`
	KneeBytes   *int64   `json:"knee_bytes,omitempty" field:"knee_bytes" doc:"Its streams times its window."`
	KneeBPS     *float64 `json:"knee_bps,omitempty" field:"knee_bps" doc:"Its mean rate."`
	KneeRTTMs   *float64 `json:"knee_rtt_ms,omitempty" field:"knee_rtt_ms" doc:"Its round trip under load."`
	FitBaseMs   *float64 `json:"fit_base_ms,omitempty" field:"fit_base_ms" doc:"The fit is RTT = base + rise × rate / (limit − rate). This is its base."`
	FitRiseMs   *float64 `json:"fit_rise_ms,omitempty" field:"fit_rise_ms" doc:"The fit's rise."`
	FitLimitBPS *float64 `json:"fit_limit_bps,omitempty" field:"fit_limit_bps" doc:"The fit's limit."`
	FitR2       *float64 `json:"fit_r2,omitempty" field:"fit_r2" doc:"Share of the variation in RTT that the fit explains."`
	Profile     string   `json:"profile" field:"profile" doc:"The recommended profile as the site file writes it."`
	Sysctls     string   `json:"sysctls" field:"sysctls" doc:"The least host settings with which other programs can do as well, as sysctl.d lines."`
}

// Measurement implements Row.
func (SweepAdvice) Measurement() string { return "sweep_advice" }
