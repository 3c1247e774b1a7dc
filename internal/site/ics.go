package site

import (
	"bytes"
	"fmt"
	"time"

	"github.com/emersion/go-ical"

	"longhaul/internal/unit"
)

// Repeats are expanded for a fixed span, so that a file means the same on every day.
var repeatsEnd = time.Date(2060, 1, 1, 0, 0, 0, 0, time.UTC)

const maxHolidayEvents = 20_000

// holidayEvents takes an iCalendar file's events that last whole days. Shorter ones are meetings.
func holidayEvents(text []byte, zone *time.Location) ([]Dates, error) {
	calendar, err := ical.NewDecoder(bytes.NewReader(text)).Decode()
	if err != nil {
		return nil, fmt.Errorf("it is not a whole iCalendar file (%w); export it again", err)
	}
	var holidays []Dates
	for _, event := range calendar.Events() {
		dates, err := eventDates(event, zone, maxHolidayEvents-len(holidays))
		if err != nil {
			title, _ := event.Props.Text(ical.PropSummary)
			return nil, fmt.Errorf("event %q: %w; correct or remove it", title, err)
		}
		holidays = append(holidays, dates...)
	}
	return holidays, nil
}

func eventDates(event ical.Event, zone *time.Location, room int) ([]Dates, error) {
	if status, _ := event.Status(); status == ical.EventCancelled {
		return nil, nil
	}
	// A holiday is a date on the wall, and Outlook names zones that no zone database has.
	for _, name := range []string{ical.PropDateTimeStart, ical.PropDateTimeEnd, ical.PropExceptionDates} {
		for _, property := range event.Props.Values(name) {
			property.Params.Del(ical.ParamTimezoneID)
			if len(property.Value) == len("20060102") {
				property.Params.Set(ical.ParamValue, string(ical.ValueDate))
			}
		}
	}
	start, err := event.DateTimeStart(zone)
	if err != nil {
		return nil, err
	}
	end, err := event.DateTimeEnd(zone)
	if err != nil {
		return nil, err
	}
	length := end.Sub(start)
	if length == 0 && event.Props.Get(ical.PropDateTimeEnd) != nil && start.Hour() == 0 {
		length = unit.Day
	}
	if length < 23*time.Hour {
		return nil, nil
	}
	repeats, err := event.RecurrenceSet(zone)
	if err != nil {
		return nil, err
	}
	next := func() (time.Time, bool) { return time.Time{}, false }
	if repeats != nil {
		next = repeats.Iterator()
		start, _ = next()
	}
	var holidays []Dates
	for more := !start.IsZero(); more && start.Before(repeatsEnd); start, more = next() {
		// Two hours in from each end, a clock change cannot move the date.
		dates, err := datesBetween(start.Add(2*time.Hour).In(zone), start.Add(length-2*time.Hour).In(zone))
		if err != nil {
			return nil, err
		}
		if holidays = append(holidays, dates); len(holidays) > room {
			return nil, fmt.Errorf("its repeats pass the limit of %d holidays", maxHolidayEvents)
		}
	}
	return holidays, nil
}
