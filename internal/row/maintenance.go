package row

import (
	"slices"
	"time"
)

// Concerns reports whether an event bears on a direction: it is about that
// path, either way round, or about one of its ends, or about the whole site.
func (e Event) Concerns(d Direction) bool {
	switch {
	case e.Src != "":
		samePath := e.Src == d.Src && e.Dst == d.Dst || e.Src == d.Dst && e.Dst == d.Src
		return samePath && (e.Family == "" || e.Family == d.Family)
	case e.Node != "":
		return e.Node == d.Src || e.Node == d.Dst
	}
	return true
}

// IsOpen reports whether an event is of something that lasts and is not over.
func (e Event) IsOpen() bool { return e.Open != nil && *e.Open }

// Last is an event's end, if it has one, and otherwise its time.
func (e Event) Last() time.Time {
	if e.EndMs != nil {
		return time.UnixMilli(*e.EndMs)
	}
	return e.Time
}

// Windows are maintenance events. Each lasts from its time until its end_ms.
type Windows []Event

// WindowsOf picks the maintenance windows out of events. A window may have begun
// long before the range that it covers, so read the events with no lower time bound.
func WindowsOf(events []Event) Windows {
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return e.Kind != Maintenance || e.EndMs == nil })
}

// Cover reports whether a direction was under maintenance at a moment. For a
// node alone, give a Direction with only its Src.
func (windows Windows) Cover(d Direction, at time.Time) bool {
	return slices.ContainsFunc(windows, func(w Event) bool {
		return !at.Before(w.Time) && at.UnixMilli() < *w.EndMs && w.Concerns(d)
	})
}
