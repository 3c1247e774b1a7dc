package panel

import "strings"

// Clauses that many queries share.
const (
	// routine keeps experiments out: sweeps, tests by hand and follow-ups.
	routine = `("trigger" = 'schedule' OR "trigger" = 'import')`
	// buckets leaves a gap wherever nothing was stored, and sparse suits what is measured now and then.
	buckets = ` AND $timeFilter GROUP BY time($__interval) fill(null)`
	sparse  = ` AND $timeFilter GROUP BY time($__interval) fill(none)`
	// present is three of the hub's refreshes. With a dead hub it selects nothing, rather than the last good state.
	present = ` AND time > $end - 3m AND time <= $end`
	// newest takes a whole row, where last() would mix the fields of several.
	newest   = ` ORDER BY time DESC LIMIT 1`
	sentence = `"summary", "phrase", "figures"`
)

// bucketsBy is buckets with a series for each value of a tag.
func bucketsBy(tag string) string {
	return ` AND $timeFilter GROUP BY time($__interval), "` + tag + `" fill(null)`
}

// way is one direction of the selected path.
type way struct {
	id, where, name string
	colour          Colour
}

func out() way  { return way{"out", "$out", "$near → $far", Out} }
func back() way { return way{"back", "$back", "$far → $near", Back} }

func (w way) title(en, es string) Text { return Text{en + ", " + w.name, es + ", " + w.name} }

// bothWays asks a query of each direction, which it names $way.
func bothWays(style Style, text string) []Query {
	var queries []Query
	for _, w := range []way{out(), back()} {
		queries = append(queries, Query{Text: strings.ReplaceAll(text, "$way", w.where), Name: Text{EN: w.name}, Colour: w.colour, Style: style})
	}
	return queries
}

// ofTests is a field of each direction's routine tests over time.
func ofTests(field string) []Query {
	return bothWays(Dots, `SELECT median("`+field+`") AS "value" FROM "throughput" WHERE $way AND $profile AND `+routine+sparse)
}

// ofEveryDirection asks hourly sums, or daily ones over a long range, since it reads the whole site.
func ofEveryDirection(selection string) []Query {
	from := func(rollup string) string {
		return `SELECT ` + selection + ` FROM "derived"."` + rollup + `" WHERE $paths AND $timeFilter GROUP BY "src", "dst", "family"`
	}
	return []Query{{Text: from("path_hour"), Long: from("path_day")}}
}

func only(text string) []Query { return []Query{{Text: text}} }

func words(name, en, es string) Column { return Column{Name: name, Title: Text{en, es}} }

func figure(name string, unit Unit, en, es string) Column {
	return Column{Name: name, Unit: unit, Title: Text{en, es}}
}

func when() Column      { return figure(TimeColumn, Moment, "When", "Cuándo") }
func from() Column      { return words("src", "From", "De") }
func to() Column        { return words("dst", "To", "A") }
func family() Column    { return words("family", "IP", "IP") }
func nodeName() Column  { return words("node", "Node", "Nodo") }
func rate() Column      { return figure("bps", Rate, "Throughput", "Caudal") }
func roundTrip() Column { return figure("rtt_ms", Milliseconds, "Round trip", "Ida y vuelta") }
func lossShare() Column { return figure("loss_pct", Percent, "Loss", "Pérdida") }
func limit() Column     { return words("limit", "Limit", "Límite") }
