package panel

import "longhaul/internal/site"

// Colour is written #rrggbb. All of them can be read on white and on black.
type Colour string

// One colour for a direction, a day type or a state, everywhere.
const (
	Out  Colour = "#2f7ed8" // from a path's near node to its far one
	Back Colour = "#e8821e"

	Workday Colour = "#8456c9"
	Weekend Colour = "#14a3a3"
	Holiday Colour = "#d6589f"

	Good    Colour = "#3c9d4e"
	Warning Colour = "#e3b505"
	Bad     Colour = "#d6353b"
	Grey    Colour = "#8e9297" // stale or missing

	Plain Colour = "#5d7b9a" // what has no direction, such as a round trip
)

// DayColour is the colour of a day type.
func DayColour(day site.DayType) Colour {
	return map[site.DayType]Colour{site.Workday: Workday, site.Weekend: Weekend, site.Holiday: Holiday}[day]
}

// Palette colours things that have no colour of their own, such as profiles and route numbers.
func Palette(n int) Colour {
	colours := [...]Colour{"#5d7b9a", "#a8a032", "#b0663f", "#6fb7d9", "#9a6f9e", "#7fb58a", "#d99a8c", "#4a5fb0"}
	return colours[max(n, 0)%len(colours)]
}
