// Package normal learns what level a series has at each local hour of each day type.
package normal

import (
	"time"

	"longhaul/internal/site"
)

// Hour is one local hour, with the earlier ones that it is compared to.
type Hour struct {
	Start   time.Time
	DayType site.DayType

	// alike holds the same hour on the earlier days of its type, latest first.
	alike []time.Time
	// restDays also holds the weekends, for a holiday, since holidays are too rare to learn from alone.
	restDays []time.Time
}

// Holds reports whether a moment is in the hour.
func (h *Hour) Holds(at time.Time) bool { return !at.Before(h.Start) && at.Sub(h.Start) < time.Hour }

// Calendar works out each Hour once for all the series of a site.
type Calendar struct {
	site  *site.Site
	hours map[int64]*Hour
}

// NewCalendar is good until the site file changes.
func NewCalendar(s *site.Site) *Calendar { return &Calendar{site: s, hours: map[int64]*Hour{}} }

// Hour gives the local hour that holds a moment.
func (c *Calendar) Hour(at time.Time) *Hour {
	local := at.In(c.site.Zone())
	start := time.Unix(at.Unix()-int64(local.Minute()*60+local.Second()), 0).In(c.site.Zone())
	if known := c.hours[start.Unix()]; known != nil {
		return known
	}
	hour := &Hour{Start: start, DayType: c.site.DayType(start)}
	for back := 1; back < days; back++ {
		earlier := start.AddDate(0, 0, -back)
		dayType := c.site.DayType(earlier)
		if dayType == hour.DayType {
			hour.alike = append(hour.alike, earlier)
		}
		if hour.DayType == site.Holiday && dayType != site.Workday {
			hour.restDays = append(hour.restDays, earlier)
		}
	}
	if len(c.hours) > 2*slots {
		clear(c.hours)
	}
	c.hours[start.Unix()] = hour
	return hour
}
