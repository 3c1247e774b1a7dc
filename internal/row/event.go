package row

import "encoding/json"

func init() {
	declare[Event]("Something that happened, at its onset. An update rewrites the same point.")
}

// EventKind is what sort of thing happened.
type EventKind string

// The kinds of event.
const (
	RouteChange  EventKind = "route_change"
	RouteFinding EventKind = "route_finding"
	TuningChange EventKind = "tuning_change"
	Shift        EventKind = "shift"
	Incident     EventKind = "incident"
	Note         EventKind = "note"
	Maintenance  EventKind = "maintenance"
	Pause        EventKind = "pause"
	SweepResult  EventKind = "sweep"
	NodeChange   EventKind = "node"
	SiteFile     EventKind = "site_file"
)

// Event concerns a direction, a node or, with neither, the whole site.
type Event struct {
	Stamp
	Kind EventKind `tag:"kind" doc:"route_change, route_finding, tuning_change, shift, incident, note, maintenance, pause, sweep, node (joined, revoked, renamed, or a new address) or site_file."`
	Direction
	Node string `tag:"node" doc:"Node that it concerns, if it concerns no direction."`
	Sentence
	ID     string   `field:"id" doc:"Stays the same through updates."`
	Open   *bool    `field:"open" doc:"For what lasts: it is not over."`
	EndMs  *int64   `field:"end_ms" doc:"When it ended or will end, in epoch milliseconds."`
	Metric string   `field:"metric" doc:"The field that before and after are values of."`
	Before *float64 `field:"before" doc:"Level before, or the normal level."`
	After  *float64 `field:"after" doc:"Level after."`
	Count  *int     `field:"count" doc:"Times that it has happened, for a route that flaps."`

	Trouble Trouble `field:"trouble" doc:"For an incident: down, loss, delay, slow, lopsided, mtu_drop, no_data, buffer_full or disk_filling."`
}

// Measurement implements Row.
func (Event) Measurement() string { return "event" }

// Figures are the named values in a Sentence: numbers, strings and lists of them.
type Figures map[string]any

// MarshalText gives JSON, or nothing for no figures.
func (f Figures) MarshalText() ([]byte, error) {
	if len(f) == 0 {
		return nil, nil
	}
	return json.Marshal(map[string]any(f))
}

// UnmarshalText reads what MarshalText wrote.
func (f *Figures) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	return json.Unmarshal(text, (*map[string]any)(f))
}
