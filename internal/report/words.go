package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/phrase"
	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// Dates states a period in full: by its first and last day if it is whole days, and otherwise to the minute.
func Dates(s *site.Site, voice phrase.Voice, period digest.Span) string {
	from, to, layout := period.From.In(voice.Zone), period.To.In(voice.Zone), "2006-01-02 15:04"
	if voice.Zone == s.Zone() && wholeDays(s, period) {
		to, layout = to.Add(-time.Second), time.DateOnly
	}
	return voice.Say("report.period", row.Figures{"from": from.Format(layout), "to": to.Format(layout), "zone": voice.Zone.String()})
}

func (w *writer) period(period digest.Span) string { return Dates(w.Site, w.voice, period) }

func (w *writer) clock(at time.Time) string { return at.In(w.voice.Zone).Format("2006-01-02 15:04") }

// lasted keeps to the two largest units.
func lasted(length time.Duration) string {
	minutes := int(length.Round(time.Minute).Minutes())
	switch hours := (minutes + 30) / 60; {
	case length < time.Minute:
		return fmt.Sprintf("%.0f s", length.Seconds())
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case hours < 48:
		return strings.TrimSuffix(fmt.Sprintf("%d h %d min", minutes/60, minutes%60), " 0 min")
	default:
		return strings.TrimSuffix(fmt.Sprintf("%d d %d h", hours/24, hours%24), " 0 h")
	}
}

// share rounds down, so that 100 % means always.
func share(pct float64) string {
	if math.IsNaN(pct) {
		return "–"
	}
	if pct > 0 && pct < 0.1 {
		return "< 0.1 %"
	}
	decimals := 1
	if pct > 99 {
		decimals = 2
	}
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Floor(pct*scale+1e-6)/scale, 'f', -1, 64) + " %"
}

// figures gives values to one scale and the same decimals, so that a column can be read down.
func figures(divisor, most float64, values ...float64) (texts []string) {
	decimals := 1
	if most/divisor < 100 {
		decimals = 2
	}
	for _, value := range values {
		text := strconv.FormatFloat(value/divisor, 'f', decimals, 64)
		if value/divisor < math.Pow10(1-decimals) {
			text = unit.Number(value / divisor)
		}
		texts = append(texts, text)
	}
	return texts
}

// table has the columns that a phrase lists between bars. A > marks one of numbers.
func (w *writer) table(name string) chart.Table {
	var table chart.Table
	for title := range strings.SplitSeq(w.say(name+"_columns"), "|") {
		title, numeric := strings.CutPrefix(strings.TrimSpace(title), ">")
		table.Columns = append(table.Columns, chart.Column{Title: title, Numeric: numeric})
	}
	return table
}

// tabled is a table with its caption, or what stands in for one with no rows.
func (w *writer) tabled(name string, table chart.Table) document.Block {
	if len(table.Rows) == 0 {
		return document.Paragraph(w.say(name + "_none"))
	}
	return document.Figure{Chart: table, Caption: w.say(name + "_caption")}
}

func (w *writer) part(name string) document.Heading { return document.Heading{Text: w.say(name)} }

func (w *writer) section(name string) document.Heading {
	return document.Heading{Text: w.say(name), Level: 1}
}

// kind names a profile, with what sets its tests apart from the schedule's TCP tests.
func (w *writer) kind(kind digest.Kind) string {
	name := kind.Profile
	if kind.Protocol == "udp" {
		name += " UDP"
	}
	if kind.Trigger == row.Import && kind.Profile == "imported" {
		return strings.Replace(name, kind.Profile, w.say("trigger_import"), 1)
	}
	if kind.Trigger != row.Schedule {
		name += " (" + w.say("trigger_"+string(kind.Trigger)) + ")"
	}
	return strings.TrimSpace(name)
}

func (w *writer) dayName(day site.DayType) string {
	if day == digest.AllDays {
		return w.say("all_days")
	}
	return w.voice.Say("figure."+string(day), nil)
}

// subject is what an event is about.
func (w *writer) subject(event row.Event) string {
	switch {
	case event.Src != "":
		return event.String()
	case event.Node != "":
		return event.Node
	}
	return w.say("whole_site")
}
