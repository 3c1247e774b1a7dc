package chart

import (
	"fmt"
	"strings"
	"time"

	"longhaul/internal/phrase"
	"longhaul/internal/unit"
)

func month(v phrase.Voice, t time.Time) string {
	return strings.Fields(v.Say("figure.months", nil))[t.Month()-1]
}

// Day is a local date without its year, such as 3 May.
func Day(v phrase.Voice, t time.Time) string {
	t = t.In(v.Zone)
	return fmt.Sprintf("%d %s", t.Day(), month(v, t))
}

// Moment is a local date and time without its year.
func Moment(v phrase.Voice, t time.Time) string { return Day(v, t) + t.In(v.Zone).Format(" 15:04") }

// clockTicks stand on round local times, so they stay round when the clocks change.
func clockTicks(v phrase.Voice, from, to time.Time, room int) []tick {
	least := to.Sub(from) / time.Duration(max(room, 1))
	first := from.In(v.Zone)
	year, monthOfYear, day := first.Date()
	var ticks []tick
	collect := func(nth func(int) time.Time, label func(time.Time) string) []tick {
		for n := 0; !nth(n).After(to); n++ {
			if at := nth(n); !at.Before(from) {
				ticks = append(ticks, tick{Seconds(at), label(at)})
			}
		}
		return ticks
	}
	for _, seconds := range []int{10, 30, 60, 120, 300, 600, 900, 1800, 3600, 2 * 3600, 3 * 3600, 6 * 3600, 12 * 3600} {
		if time.Duration(seconds)*time.Second >= least {
			return collect(func(n int) time.Time { return time.Date(year, monthOfYear, day, 0, 0, n*seconds, 0, v.Zone) }, func(at time.Time) string {
				switch {
				case at.Hour()+at.Minute()+at.Second() == 0:
					return Day(v, at)
				case seconds < 60:
					return at.Format(time.TimeOnly)
				}
				return at.Format("15:04")
			})
		}
	}
	for _, days := range []int{1, 2, 3, 7, 14} {
		if time.Duration(days)*unit.Day >= least {
			if days >= 7 {
				day -= int(first.Weekday() - time.Monday)
			}
			// Noon names the day even where clocks skip midnight.
			return collect(func(n int) time.Time { return time.Date(year, monthOfYear, day+n*days, 0, 0, 0, 0, v.Zone) },
				func(at time.Time) string { return Day(v, at.Add(12*time.Hour)) })
		}
	}
	months := int(least/(30*unit.Day)) + 1
	return collect(func(n int) time.Time { return time.Date(year, monthOfYear+time.Month(n*months), 1, 1, 0, 0, 0, v.Zone) },
		func(at time.Time) string { return fmt.Sprintf("%s %d", month(v, at), at.Year()) })
}
