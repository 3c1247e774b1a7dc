package unit

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var momentLayouts = []string{
	time.RFC3339Nano, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04Z07:00", "2006-01-02 15:04:05 -0700",
	"2006-1-2T15:04:05", "2006-1-2 15:04:05", "2006-1-2T15:04", "2006-1-2 15:04", "2006-1-2",
	"2006/1/2 15:04:05", "2006/1/2 15:04", "2006/1/2", "2006.1.2", "20060102",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006",
}

var yearLast = regexp.MustCompile(`^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})\b`)

// Moment reads a date, or a date and time, in zone unless it names an offset.
// A date with the year last is read only where day and month cannot be confused.
func Moment(text string, zone *time.Location) (time.Time, error) {
	spelled := strings.TrimSpace(text)
	if parts := yearLast.FindStringSubmatch(spelled); parts != nil {
		day, month := fmt.Sprintf("%02s", parts[1]), fmt.Sprintf("%02s", parts[2])
		if month > "12" {
			day, month = month, day
		}
		if day <= "12" && day != month {
			return time.Time{}, fmt.Errorf("%q could be day-first or month-first; write %s-%s-%s or %s-%s-%s",
				text, parts[3], month, day, parts[3], day, month)
		}
		spelled = parts[3] + "-" + month + "-" + day + spelled[len(parts[0]):]
	}
	for _, layout := range momentLayouts {
		if moment, err := time.ParseInLocation(layout, spelled, zone); err == nil {
			// Where clocks skip midnight, Go gives 23:00 of the day before.
			if wall, _ := time.Parse(layout, spelled); wall.Day() != moment.Day() {
				_, moment = moment.ZoneBounds()
			}
			return moment, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a date; write it like 2027-05-10 or 2027-05-10 13:00", text)
}

// When is Moment for a command line, where now, -7d, now-7d and +2h also count.
func When(text string, zone *time.Location, now time.Time) (time.Time, error) {
	offset := strings.TrimPrefix(strings.TrimSpace(text), "now")
	if offset == "" && text != "" {
		return now, nil
	}
	if !strings.HasPrefix(offset, "-") && !strings.HasPrefix(offset, "+") {
		return Moment(text, zone)
	}
	var length Duration
	if err := length.Set(offset[1:]); err != nil {
		return time.Time{}, err
	}
	if offset[0] == '-' {
		length = -length
	}
	return now.Add(length.Std()), nil
}
