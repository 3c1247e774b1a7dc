package panel

import (
	"fmt"
	"slices"
	"strings"
)

// All lists the catalogue.
func All() []Panel {
	return slices.Concat(pathPanels())
}

// Find gives the panel with an id that a person typed.
func Find(id string) (Panel, error) {
	var ids []string
	for _, p := range All() {
		if strings.EqualFold(p.ID, id) {
			return p, nil
		}
		ids = append(ids, p.ID)
	}
	return Panel{}, fmt.Errorf("there is no panel %q; use one of %s", id, strings.Join(ids, ", "))
}

// routine keeps experiments out: sweeps, tests by hand and follow-ups.
const routine = `("trigger" = 'schedule' OR "trigger" = 'import')`

// way is one direction of the selected path.
type way struct {
	id, where string
	name      Text
	colour    Colour
}

func ways() []way {
	return []way{{"out", "$out", Text{EN: "$near → $far"}, Out}, {"back", "$back", Text{EN: "$far → $near"}, Back}}
}

// bothWays asks a query of each direction, which it names $way.
func bothWays(style Style, text string) []Query {
	var queries []Query
	for _, w := range ways() {
		queries = append(queries, Query{Text: strings.ReplaceAll(text, "$way", w.where), Name: w.name, Colour: w.colour, Style: style})
	}
	return queries
}
