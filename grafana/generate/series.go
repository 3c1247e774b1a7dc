package main

import (
	"strconv"
	"strings"

	"longhaul/internal/panel"
)

func timeTargets(i int, query panel.Query) []object {
	targets := targetsOf(refID(i), "time_series", query)
	for _, t := range targets {
		if t["alias"] = say(query.Name); query.Style == panel.Band {
			t["alias"] = say(query.Name) + " [[col]]"
		}
	}
	return targets
}

func lines(p panel.Panel) drawing {
	d := drawing{
		plugin: "timeseries",
		defaults: object{
			"unit": p.Unit, "color": object{"mode": "palette-classic-by-name"},
			"custom": object{"drawStyle": "line", "lineWidth": 2, "showPoints": "auto", "pointSize": 5, "spanNulls": false, "fillOpacity": 0},
		},
		options: object{"legend": legend(), "tooltip": tooltip("multi")},
	}
	if p.Unit != panel.Milliseconds {
		d.defaults["min"] = 0
	}
	for i, query := range p.Queries {
		for _, t := range timeTargets(i, query) {
			d.targets = append(d.targets, t)
			if look := append(colour(query), lineStyle(query.Style)...); len(look) > 0 {
				d.overrides = append(d.overrides, override("byFrameRefID", t["refId"].(string), look...))
			}
		}
		if query.Style == panel.Band {
			low, high := say(query.Name)+" low", say(query.Name)+" high"
			d.overrides = append(d.overrides,
				override("byName", high, property("custom.fillBelowTo", low), property("custom.fillOpacity", 25)),
				override("byName", low, property("custom.hideFrom", object{"legend": true, "tooltip": false, "viz": false})))
		}
	}
	return d
}

func colour(query panel.Query) []object {
	if query.Colour == "" {
		return nil
	}
	return []object{property("color", fixed(query.Colour))}
}

func dashes() object {
	return property("custom.lineStyle", object{"fill": "dash", "dash": []int{8, 6}})
}

func lineStyle(style panel.Style) []object {
	return map[panel.Style][]object{
		panel.Dashed: {dashes(), property("custom.lineWidth", 1)},
		panel.Dots:   {property("custom.drawStyle", "points")},
		panel.Bars:   {property("custom.drawStyle", "bars"), property("custom.fillOpacity", 80), property("custom.lineWidth", 0)},
		panel.Band:   {property("custom.lineWidth", 0), property("custom.showPoints", "never")},
	}[style]
}

// xy maps its frames automatically. A manual mapping counts frames, and so goes wrong when a query is empty.
func xy(p panel.Panel) drawing {
	d := drawing{
		plugin: "xychart",
		transformations: []object{
			transformation("convertFieldType", object{"conversions": []object{{"targetField": p.X.Name, "destinationType": "number"}}}),
			sortBy(p.X.Name, false),
		},
		defaults:  object{"custom": object{"show": "points+lines", "pointSize": object{"fixed": 5, "min": 1, "max": 100}}},
		overrides: []object{override("byName", p.X.Name, property("unit", p.X.Unit), property("displayName", say(p.X.Title)))},
		options:   object{"mapping": "auto", "series": []object{{}}, "legend": legend(), "tooltip": tooltip("single")},
	}
	for i, query := range p.Queries {
		y := "value_" + refID(i)
		d.targets = append(d.targets, target(refID(i), "table", strings.Replace(query.Text, `AS "value"`, `AS "`+y+`"`, 1)))
		look := append(colour(query), property("unit", p.Unit), property("displayName", say(query.Name)))
		look = append(look, map[panel.Style][]object{
			panel.Dots: {property("custom.show", "points")}, panel.Dashed: {property("custom.show", "lines"), dashes()},
		}[query.Style]...)
		d.overrides = append(d.overrides, override("byName", y, look...))
	}
	return d
}

func timeline(p panel.Panel) drawing {
	states := object{}
	for state := 1; state <= panel.MaxStates; state++ {
		states[strconv.Itoa(state)] = object{"color": panel.Palette(state)}
	}
	d := drawing{
		plugin: "state-timeline",
		defaults: object{
			"color": fixed(panel.Grey), "mappings": []object{{"type": "value", "options": states}},
			"custom": object{"fillOpacity": 80, "lineWidth": 0},
		},
		options: object{"mergeValues": true, "showValue": "auto", "alignValue": "center", "rowHeight": 0.8, "legend": legend(), "tooltip": tooltip("single")},
	}
	d.options["legend"].(object)["showLegend"] = false
	for i, query := range p.Queries {
		d.targets = append(d.targets, timeTargets(i, query)...)
	}
	return d
}
