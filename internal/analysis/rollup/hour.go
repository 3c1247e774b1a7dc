// Package rollup sums raw rows up by local hour, and judges how each path is now.
package rollup

import "time"

// Hour gives the start of the local hour that holds t, and of the next. An hour
// that the clocks repeat is two hours, and one that they cut is a short one.
func Hour(t time.Time, zone *time.Location) (start, next time.Time) {
	local := t.In(zone)
	_, seconds := local.Zone()
	offset := time.Duration(seconds) * time.Second
	start = t.Add(offset).Truncate(time.Hour).Add(-offset)
	next = start.Add(time.Hour)
	since, until := local.ZoneBounds()
	if since.After(start) {
		start = since
	}
	if until.After(t) && until.Before(next) {
		next = until
	}
	return start.UTC(), next.UTC()
}
