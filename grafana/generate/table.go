package main

import (
	"slices"

	"longhaul/internal/panel"
)

func fieldName(column string) string {
	if column == panel.TimeColumn {
		return "Time"
	}
	return column
}

func tabular(p panel.Panel) drawing {
	return drawing{
		plugin:  "table",
		targets: targetsOf("A", "table", p.Queries[0]),
		defaults: object{
			"custom": object{"align": "auto", "cellOptions": object{"type": "auto"}, "inspect": false, "minWidth": 50},
		},
		options: object{"showHeader": true, "cellHeight": "sm", "frameIndex": 0},
	}
}

func table(p panel.Panel) drawing {
	d := tabular(p)
	if p.Order.By != "" {
		d.transformations = append(d.transformations, sortBy(fieldName(p.Order.By), p.Order.Descending))
	}
	if p.Order.Limit > 0 {
		d.transformations = append(d.transformations, transformation("limit", object{"limitField": p.Order.Limit}))
	}
	var names []string
	places := object{}
	for i, column := range p.Columns {
		name := fieldName(column.Name)
		names, places[name] = append(names, name), i
		look := slices.Concat([]object{property("displayName", say(column.Title))}, cellLook(column), layout(p, column), cellLinks(p, column))
		d.overrides = append(d.overrides, override("byName", name, look...))
	}
	d.transformations = append(d.transformations,
		transformation("filterFieldsByName", object{"include": object{"names": names}}),
		transformation("organize", object{"indexByName": places}))
	return d
}

func has(p panel.Panel, name string) bool {
	return slices.ContainsFunc(p.Columns, func(c panel.Column) bool { return c.Name == name })
}

// layout gives a sentence all the room that the other columns can spare.
func layout(p panel.Panel, column panel.Column) []object {
	switch {
	case column.Name == panel.SentenceColumn:
		return []object{property("custom.wrapText", true), property("custom.minWidth", 300)}
	case !has(p, panel.SentenceColumn):
		return nil
	case column.Unit == panel.Moment:
		return []object{property("custom.width", 170)}
	case column.Name == "setting" || column.Name == "profile" || column.Name == "knee":
		return []object{property("custom.width", 240), property("custom.wrapText", true)}
	}
	return []object{property("custom.width", 115)}
}

func cellLook(column panel.Column) []object {
	look := []object{property("noValue", " ")}
	if column.Unit != "" {
		look = append(look, property("unit", column.Unit))
	}
	var mappings []object
	steps := []object{{"value": nil, "color": panel.Grey}}
	for i, level := range column.Levels {
		steps = append(steps, object{"value": level.From, "color": level.Colour})
		if level.Word.EN != "" {
			mappings = append(mappings, object{"type": "range", "options": object{
				"from": level.From, "to": level.From, "result": object{"text": say(level.Word), "index": i},
			}})
		}
	}
	if len(mappings) > 0 {
		look = append(look, property("mappings", mappings))
	}
	if column.Painted() {
		look = append(look, background(), property("color", object{"mode": "thresholds"}), property("thresholds", object{"mode": "absolute", "steps": steps}))
	}
	return look
}

func background() object {
	return property("custom.cellOptions", object{"type": "color-background", "mode": "basic"})
}

func link(title, dashboard, variables string) []object {
	return []object{property("links", []object{{"title": title, "url": "/d/longhaul-" + dashboard + "?" + variables + "&${__url_time_range}"}})}
}

// cellLinks lead from the site to a path, and from a path to its hosts.
func cellLinks(p panel.Panel, column panel.Column) []object {
	isEnd := column.Name == "src" || column.Name == "dst"
	switch {
	case (isEnd && p.Scope == panel.OfSite || column.Name == "health") && has(p, "family"):
		return link("This path", "path", "var-src=${__data.fields.src}&var-dst=${__data.fields.dst}&var-family=${__data.fields.family}")
	case isEnd || column.Name == "node":
		return link("This host", "hosts", "var-node=${__data.fields."+column.Name+"}")
	}
	return nil
}

// matrix groups before it pivots, or every column would keep the heading of the cells.
func matrix(p panel.Panel) drawing {
	rows, columns, cells := p.Columns[0], p.Columns[1], p.Columns[2]
	corner, key := say(rows.Title)+` \ `+say(columns.Title), object{"operation": "groupby", "aggregations": []string{}}
	d := tabular(p)
	d.transformations = []object{
		transformation("groupBy", object{"fields": object{
			rows.Name: key, columns.Name: key, cells.Name: object{"operation": "aggregate", "aggregations": []string{"max"}},
		}}),
		sortBy(columns.Name, false),
		transformation("groupingToMatrix", object{"rowField": rows.Name, "columnField": columns.Name, "valueField": cells.Name + " (max)", "emptyValue": "null"}),
		// The first field is known by one name or the other, depending on Grafana's version.
		transformation("organize", object{"renameByName": object{rows.Name: corner, rows.Name + `\` + columns.Name: corner}}),
		sortBy(corner, false),
	}
	look := append(cellLook(cells), property("custom.align", "center"), property("mappings", []object{
		{"type": "special", "options": object{"match": "null", "result": object{"text": " ", "color": "transparent"}}},
	}))
	if !cells.Painted() {
		look = append(look, background(), property("color", object{"mode": "continuous-blues"}), property("min", 0))
	}
	if rows.Name == "src" {
		look = append(look, link("This path", "path", "var-src=${__data.fields[0]}&var-dst=${__field.name}")...)
	}
	d.overrides = []object{
		override("byRegexp", `/^[^\\]*$/`, look...), // all but the corner
		override("byName", corner, append(cellLook(rows), property("custom.width", 150))...),
	}
	return d
}
