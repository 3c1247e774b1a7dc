package figure

import (
	"slices"
	"time"

	"longhaul/internal/panel"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/chart"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// maxMoments keeps the flags of a busy site from hiding its data. The latest are shown.
const maxMoments = 40

// Clock is the view's range as an axis.
func (s Scene) Clock() chart.Axis {
	return chart.Axis{Clock: &s.View.Voice, From: s.View.From, To: s.View.To}
}

// DayName words a day type.
func (s Scene) DayName(day site.DayType) string { return s.say(string(day)) }

// EventName words a kind of event.
func (s Scene) EventName(kind row.EventKind) string { return s.say("event_" + string(kind)) }

// OverTime is an empty plot of the view's range, with weekends and holidays shaded and events flagged.
func (s Scene) OverTime() chart.Plot {
	plot := chart.Plot{X: s.Clock(), Shades: s.daysOff()}
	colours := map[row.EventKind]canvas.Color{
		row.RouteChange: chart.Ink, row.TuningChange: Colour(panel.Good), row.Incident: Colour(panel.Bad),
		row.Maintenance: Colour(panel.Warning), row.Note: Colour(panel.Workday),
	}
	for _, event := range s.Events {
		if colour, flagged := colours[event.Kind]; flagged && s.concerns(event) {
			plot.Moments = append(plot.Moments, chart.Span{
				From: chart.Seconds(event.Time), Name: s.EventName(event.Kind), Color: colour,
				Tip: chart.Moment(s.View.Voice, event.Time) + ": " + s.View.Voice.Repeat(event.Sentence),
			})
		}
	}
	plot.Moments = plot.Moments[max(len(plot.Moments)-maxMoments, 0):]
	return plot
}

func (s Scene) concerns(event row.Event) bool {
	if s.View.Node != "" {
		return event.Concerns(row.Direction{Src: s.View.Node})
	}
	return slices.ContainsFunc(s.View.Paths, event.Concerns)
}

// daysOff shades nothing within one day, where there is no other day to set it against, nor past a year or so.
func (s Scene) daysOff() (shades []chart.Span) {
	if length := s.View.To.Sub(s.View.From); length < 23*time.Hour || length > 400*24*time.Hour {
		return nil
	}
	for start, next := s.Site.Day(s.View.From); start.Before(s.View.To); start, next = s.Site.Day(next) {
		day := s.Site.DayType(start)
		switch last := len(shades) - 1; {
		case day == site.Workday:
		case last >= 0 && shades[last].To == chart.Seconds(start) && shades[last].Name == s.DayName(day):
			shades[last].To = chart.Seconds(next)
		default:
			shades = append(shades, chart.Span{
				From: chart.Seconds(start), To: chart.Seconds(next), Name: s.DayName(day), Color: canvas.Fade(Colour(panel.DayColour(day)), 0.14),
			})
		}
	}
	return shades
}
