package synthetic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"longhaul/internal/unit"
)

// What every history shares.
const (
	// SagHour is the local hour at which workdays are slowest.
	SagHour = 13
	// Noise is the relative standard deviation of a test's rate.
	Noise = 0.04
	// Bulk and Single name the profiles: eight streams, and one.
	Bulk   = "bulk"
	Single = "single"
	// SweepName is the profile tag of the sweep's tests.
	SweepName = "tuning"
	// Uplink names the first node's uplink.
	Uplink = "border"
	// SmallBuffer is the first path's far receive buffer until Story.Tuning, and LargeBuffer every other.
	SmallBuffer = 174_760
	LargeBuffer = 32 * unit.MiB
	// DetourMs is what Story.Reroute adds to the first path's round trip.
	DetourMs = 22.0
	// SlumpShare is the share of the usual rate that is left during a slump.
	SlumpShare = 0.35
)

// Path is the truth about one path.
type Path struct {
	Near, Far string
	Capacity  unit.Rate
	RTTMs     float64
	Out, Back Way
	// Asymmetric sends the route back over the commercial network.
	Asymmetric bool
}

func (p Path) distance() unit.Distance { return unit.Distance(40 * p.RTTMs) }

// Way is the truth about one direction.
type Way struct {
	// Share is the part of the capacity that Bulk gets at night.
	Share float64
	// Sag is the part of that which is lost at SagHour on a workday.
	Sag float64
	// LossPct is the loss of idle packets at night.
	LossPct float64
}

var clean = Way{Share: 0.92}

// Path gives the parameters of path i. The first four are shaped like the studies; the rest are drawn from the seed.
func (h History) Path(i int) Path {
	told := []Path{
		{"campus", "lab", 25 * unit.Mbps, 250, Way{Share: 0.92, Sag: 0.6}, Way{Share: 0.64, Sag: 0.35}, true},
		{"campus", "observatory", unit.Gbps, 53, Way{Share: 0.78}, Way{Share: 0.26, LossPct: 0.4}, false},
		{"campus", "archive", 622 * unit.Mbps, 135, Way{Share: 0.9, Sag: 0.25}, Way{Share: 0.9, Sag: 0.25}, false},
		{"lab", "archive", 100 * unit.Mbps, 166, clean, clean, false},
	}
	var p Path
	if i < len(told) {
		p = told[i]
	} else {
		p = h.drawnPath(i-len(told), h.Paths-len(told))
	}
	if h.Featureless {
		p.Out, p.Back, p.Asymmetric = clean, clean, false
	}
	return p
}

// drawnPath joins each node of a ring to the next five, which keeps every node's day within its bookings.
func (h History) drawnPath(i, count int) Path {
	const reach = 5
	ring := max(2*reach+1, (count+reach-1)/reach)
	name := func(n int) string { return fmt.Sprintf("site-%02d", n%ring+1) }
	draw := rand.New(rand.NewPCG(h.Seed, uint64(i)))
	p := Path{
		Near: name(i / reach), Far: name(i/reach + 1 + i%reach), Out: clean, Back: clean,
		Capacity: []unit.Rate{100 * unit.Mbps, 300 * unit.Mbps, unit.Gbps}[draw.IntN(3)], RTTMs: float64(20 + draw.IntN(200)),
	}
	if draw.IntN(4) == 0 {
		p.Out.Sag = 0.2 + 0.3*draw.Float64()
	}
	if draw.IntN(8) == 0 {
		p.Back.Share = 0.4 + 0.2*draw.Float64()
	}
	return p
}

// Story says when things happen. All but the last two concern the first path. A featureless history has the zero Story.
type Story struct {
	Silent      Span      // the near node writes nothing, on any of its paths
	Maintenance Span      // announced, and the path is down
	Paused      Span      // tests are skipped
	Busy        Span      // the far node turns tests away
	Down        Span      // unannounced
	Slump       Span      // loss on the way out, which leaves SlumpShare of the rate
	Tuning      time.Time // the far receive buffer grows
	Sweep       time.Time // three rounds of a grid begin
	Reroute     time.Time // the route back takes a detour
	Note        time.Time // someone remarks on the near node
	OpenSlump   time.Time // the third path's slump begins, and does not end
	Quiet       time.Time // the second path's far node sends no more counters
}

// Story spreads the events over the history's days. They do not overlap in a history of 14 days or more.
func (h History) Story() Story {
	if h.Featureless {
		return Story{}
	}
	span := func(part float64, hours int) Span {
		from := h.Start().Add(time.Duration(math.Floor(part*float64(h.Days)*24)) * time.Hour)
		return Span{from, from.Add(time.Duration(hours) * time.Hour)}
	}
	lastHour := h.End.Truncate(time.Hour)
	return Story{
		Sweep: span(0.40, 0).From.Truncate(unit.Day).Add(8 * time.Hour), Silent: span(0.47, 9), Maintenance: span(0.53, 3), Tuning: span(0.60, 0).From,
		Paused: span(0.72, 6), Busy: span(0.84, 5), Reroute: span(0.86, 0).From, Down: span(0.89, 2), Slump: span(0.93, 10),
		Note: lastHour.Add(-2 * time.Hour), OpenSlump: lastHour.Add(-8 * time.Hour), Quiet: lastHour.Add(-3 * time.Hour),
	}
}

// since reports whether something that happens at moment has happened by at.
func since(moment, at time.Time) bool { return !moment.IsZero() && !at.Before(moment) }
