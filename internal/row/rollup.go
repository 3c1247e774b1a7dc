package row

func init() {
	declareDerived[PathHour]("A direction's local hour, in sums and extremes, which merge exactly over any number of hours. Pings are the idle, routine ones.")
	declareDerived[PathDay]("A direction's local day: the sums of its hours.")
	declareDerived[LocalSample]("A routine test's rate, or an hour's idle round trip, with its place in the site's calendar.")
	declareDerived[FailureHour]("Attempts that failed or were skipped in a local hour.")
	declareDerived[SiteHour]("The whole site's local hour.")
	declareDerived[ProtocolHour]("An uplink's traffic by protocol in a local hour.")
	declareDerived[PathEnds]("Which end of a direction starts the probes. Its time is the epoch, so that any dashboard finds it.")
	declare[PathState]("How a direction is now. Written when it changes and every minute, and kept for two hours.").Policy = CurrentPolicy
	declare[NodeState]("Whether a measuring node reports now. Written and kept as path_state is.").Policy = CurrentPolicy
}

// PathSums are what an hour and a day both hold. Pings are the idle, routine ones.
type PathSums struct {
	MeasuredS *float64 `field:"measured_s" doc:"Seconds that scheduled pings cover, loaded ones too."`
	Sent      *int     `field:"sent" doc:"Pings sent."`
	Lost      *int     `field:"lost" doc:"Pings not answered."`
	LostDown  *int     `field:"lost_down" doc:"Those of them in bursts with no answer at all: outage rather than loss."`
	Bursts    *int     `field:"bursts" doc:"Bursts that have a median and quartiles."`
	MedianSum *float64 `field:"rtt_median_sum_ms" doc:"Sum of their medians."`
	Tests     *int     `field:"tests" doc:"Routine TCP tests that gave a rate."`
	BPSSum    *float64 `field:"bps_sum" doc:"Sum of their rates."`
}

// PathDay has the time of the day's start.
type PathDay struct {
	Stamp
	Direction
	PathSums
}

// Measurement implements Row.
func (PathDay) Measurement() string { return "path_day" }

// PathHour has the time of the hour's start.
type PathHour struct {
	Stamp
	Direction
	PathSums
	RTTMinMs  *float64 `field:"rtt_min_ms" doc:"Least round-trip time."`
	RTTMaxMs  *float64 `field:"rtt_max_ms" doc:"Greatest round-trip time."`
	P25Sum    *float64 `field:"rtt_p25_sum_ms" doc:"Sum of the bursts' lower quartiles."`
	P75Sum    *float64 `field:"rtt_p75_sum_ms" doc:"Sum of their upper quartiles."`
	LinkBytes *int64   `field:"link_bytes" doc:"What all tests sent, both ways. On the direction from the near node."`
	BudgetPct *float64 `field:"budget_pct" doc:"The same, as a share of the path's daily budget."`
}

// Measurement implements Row.
func (PathHour) Measurement() string { return "path_hour" }

// UnderMaintenance takes the place of a day type, and so keeps a sample out of every curve.
const UnderMaintenance = "maintenance"

// LocalSample keeps each test apart, so that its percentiles are those of the raw rows.
// The day type is a field because a field can be overwritten when the calendar changes.
type LocalSample struct {
	Stamp
	Direction
	Profile string   `tag:"profile" doc:"Name of the test's profile."`
	Hour    string   `tag:"hour" doc:"Local hour, 00 to 23."`
	Date    string   `field:"date" doc:"Local date and weekday, such as 2027-05-10 Mon."`
	DayType string   `field:"day_type" doc:"workday, weekend or holiday; maintenance inside a maintenance window."`
	BPS     *float64 `field:"bps" doc:"The test's rate."`
	RTTMs   *float64 `field:"rtt_ms" doc:"Mean of the hour's idle bursts' medians."`
}

// Measurement implements Row.
func (LocalSample) Measurement() string { return "local_sample" }

// FailureHour has the time of the hour's start.
type FailureHour struct {
	Stamp
	Node     string `tag:"node" doc:"Node that made the attempts."`
	Probe    string `tag:"probe" doc:"Their measurement, such as latency."`
	Reason   string `tag:"reason" doc:"Their status."`
	Attempts int    `field:"attempts" doc:"How many."`
}

// Measurement implements Row.
func (FailureHour) Measurement() string { return "failure_hour" }

// SiteHour also records the calendar that the hour was rolled up with, so that an edit is noticed.
type SiteHour struct {
	Stamp
	PathsMeasured float64 `field:"paths_measured" doc:"Paths with scheduled pings, each counted by the part of the hour that they cover."`
	LinkBytes     int64   `field:"link_bytes" doc:"What all tests sent."`
	Zone          string  `field:"zone" doc:"The site's time zone."`
	DayType       string  `field:"day_type" doc:"workday, weekend or holiday."`
}

// Measurement implements Row.
func (SiteHour) Measurement() string { return "site_hour" }

// ProtocolHour has the time of the hour's start.
type ProtocolHour struct {
	UplinkReading
	Protocol string `tag:"protocol" doc:"As in uplink_protocol."`
	Bytes    int64  `field:"bytes" doc:"Bytes, both ways together."`
}

// Measurement implements Row.
func (ProtocolHour) Measurement() string { return "protocol_hour" }

// PathEnds lets a dashboard take a path's nodes in either order, and still colour each direction as its own.
type PathEnds struct {
	Stamp
	Direction
	Near string `field:"near" doc:"Node that starts the probes."`
	Far  string `field:"far" doc:"The other node."`
}

// Measurement implements Row.
func (PathEnds) Measurement() string { return "path_ends" }

// Health ascends with urgency, so that the greatest of several is the one to show.
type Health int

// The states of health.
const (
	Healthy Health = iota
	Unknown
	Degraded
	Unhealthy
)

// PathState has figures only while they are fresh. Its Sentence gives the reason for its health.
type PathState struct {
	Stamp
	Direction
	Health  Health   `field:"health" doc:"0 healthy, 1 no data, 2 degraded, 3 down."`
	Rank    float64  `field:"rank" doc:"Orders the worst first: by health, then by loss and by shortfall against capacity."`
	RTTMs   *float64 `field:"rtt_ms" doc:"Median of the latest idle burst."`
	LossPct *float64 `field:"loss_pct" doc:"Idle pings lost in the last five bursts."`
	BPS     *float64 `field:"bps" doc:"Rate of the latest scheduled test, of the fastest profile."`
	Limit   Limit    `field:"limit" doc:"That test's verdict."`
	Sentence
}

// Measurement implements Row.
func (PathState) Measurement() string { return "path_state" }

// NodeState is written for nodes that start probes, and for others once they have reported.
type NodeState struct {
	Stamp
	Node    string `tag:"node" doc:"The node."`
	Health  Health `field:"health" doc:"0 reporting, 1 silent."`
	HeardMs *int64 `field:"heard_ms" doc:"Time of its latest row, in epoch milliseconds."`
}

// Measurement implements Row.
func (NodeState) Measurement() string { return "node_state" }
