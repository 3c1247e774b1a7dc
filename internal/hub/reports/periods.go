package reports

import (
	"fmt"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/site"
)

// periodBefore is the last whole week or month that ended by a time.
func periodBefore(s *site.Site, at time.Time) api.Report {
	local := at.In(s.Zone())
	year, month, day := local.Date()
	// Noon is in its day even where clocks skip midnight.
	start := func(month time.Month, day int) time.Time {
		start, _ := s.Day(time.Date(year, month, day, 12, 0, 0, 0, s.Zone()))
		return start
	}
	if s.Reports.Issue == site.Monthly {
		from := start(month-1, 1)
		return api.Report{Name: from.Format("2006-01"), From: from, To: start(month, 1)}
	}
	monday := day - (int(local.Weekday())+6)%7
	from := start(month, monday-7)
	isoYear, week := from.ISOWeek()
	return api.Report{Name: fmt.Sprintf("%d-W%02d", isoYear, week), From: from, To: start(month, monday)}
}

// catchUp is how many periods an outage may span with none of their reports lost.
const catchUp = 6

// due lists, oldest first, the periods since the last one issued, and that one too if its mail is not queued.
// With none issued lately it is only the last period. One that ended before measuring began is never due.
func due(s *site.Site, kept shelf, since, now time.Time) []api.Report {
	list := []api.Report{}
	if s.Reports.Issue != site.Monthly && s.Reports.Issue != site.Weekly {
		return list
	}
	resumed := false
	for period, n := periodBefore(s, now), 0; n < catchUp && period.To.After(since); period, n = periodBefore(s, period.From), n+1 {
		period.EndedMinutes, period.Unmailed = now.Sub(period.To).Minutes(), kept.has(period.Name, pdf) && kept.has(period.Name, unmailed)
		if resumed = resumed || kept.has(period.Name, pdf); period.Unmailed || !kept.has(period.Name, pdf) && !resumed {
			list = append([]api.Report{period}, list...)
		}
	}
	if !resumed {
		return list[max(len(list)-1, 0):]
	}
	return list
}
