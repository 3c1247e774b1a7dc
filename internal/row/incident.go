package row

func init() {
	declareDerived[Normal]("What was expected of a direction in one local hour, from the hours like it before. Its time is the start of that hour.")
	declareDerived[IncidentState]("One direction or node of an incident, at the incident's onset. Select open = true, with no time range, for what is open now.")
	declareDerived[Heartbeat]("The hub's sign of life, at least twice a minute.")
}

// Metric is a field whose level is watched.
type Metric string

// The watched fields.
const (
	MetricRate Metric = "bps"
	MetricRTT  Metric = "rtt_median_ms"
	MetricLoss Metric = "loss_pct"
	MetricMTU  Metric = "mtu_bytes"
)

// Basis is where an expectation comes from.
type Basis string

// Until history suffices, the objective stands in for it, if the path has one.
const (
	FromHistory   Basis = "history"
	FromObjective Basis = "objective"
	NoBasis       Basis = "none"
)

// Normal is the expected level of one metric. Its Sentence says so, or that there is too little history.
type Normal struct {
	Stamp
	Direction
	Metric  Metric `tag:"metric" doc:"bps, rtt_median_ms or loss_pct: the unit of the figures."`
	Profile string `tag:"profile" doc:"Name of the profile, for bps."`

	DayType  string   `field:"day_type" doc:"workday, weekend or holiday."`
	Basis    Basis    `field:"basis" doc:"history; or, while there is too little of it, objective or none."`
	Samples  int      `field:"samples" doc:"Earlier hours that it was learnt from."`
	Expected *float64 `field:"expected" doc:"The normal level. Absent unless the basis is history."`
	Bound    *float64 `field:"bound" doc:"A rate below this, or a delay or loss above it, is abnormal. It is the objective while that is the basis."`
	Observed *float64 `field:"observed" doc:"The hour's own level, once it is over. Later hours are learnt from it."`
	Ratio    *float64 `field:"of_normal_pct" doc:"For bps, the hour's latest test as a share of expected."`
	Sentence
}

// Measurement implements Row.
func (Normal) Measurement() string { return "normal" }

// Trouble is what is wrong in an incident.
type Trouble string

// The troubles.
const (
	Down     Trouble = "down"
	Lossy    Trouble = "loss"
	Delayed  Trouble = "delay"
	Slow     Trouble = "slow"
	Lopsided Trouble = "lopsided"
	MTUDrop  Trouble = "mtu_drop"
	NoData   Trouble = "no_data"

	BufferFull  Trouble = "buffer_full"
	DiskFilling Trouble = "disk_filling"
)

// IncidentState lets a panel list open incidents, and mark their directions, without reading every event.
type IncidentState struct {
	Stamp
	Direction
	Node    string  `tag:"node" doc:"The node, or hub, where no direction is concerned."`
	Trouble Trouble `tag:"trouble" doc:"down, loss, delay, slow, lopsided, mtu_drop, no_data, buffer_full or disk_filling."`
	ID      string  `field:"id" doc:"Id of the incident's event."`
	Open    bool    `field:"open" doc:"This direction or node still suffers."`
	Lead    bool    `field:"lead" doc:"True in one open row of each open incident, so that a list shows it once."`
	Sentence
}

// Measurement implements Row.
func (IncidentState) Measurement() string { return "incident_state" }

// Heartbeat is written whether or not anything is measured.
type Heartbeat struct {
	Stamp
	OpenIncidents int `field:"open_incidents" doc:"Incidents open now, less those that maintenance silences."`
}

// Measurement implements Row.
func (Heartbeat) Measurement() string { return "heartbeat" }
