package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"longhaul/internal/panel"
)

// drawing is what differs between the kinds of panel.
type drawing struct {
	plugin          string
	targets         []object
	transformations []object
	defaults        object
	overrides       []object
	options         object
}

func panelOf(p panel.Panel) object {
	d := map[panel.Kind]func(panel.Panel) drawing{
		panel.Lines: lines, panel.XY: xy, panel.Timeline: timeline, panel.Matrix: matrix, panel.Table: table, panel.Graph: graph,
	}[p.Kind](p)
	if p.Empty.EN != "" {
		d.defaults["noValue"] = p.Empty.EN
	}
	return object{
		// An id that follows from the name stays the same when panels move, and so do links to its image.
		"id":   crc32.ChecksumIEEE([]byte(p.ID)) % 1_000_000,
		"type": d.plugin, "pluginVersion": "12.4.0", "title": say(p.Title), "description": say(p.Description),
		"datasource": datasource(), "targets": d.targets, "transformations": append([]object{}, d.transformations...),
		"interval": fmt.Sprintf("%.0fm", cmp.Or(p.Step, time.Minute).Minutes()), "maxDataPoints": panel.MaxBuckets,
		"fieldConfig": object{"defaults": d.defaults, "overrides": append([]object{}, d.overrides...)},
		"options":     d.options,
	}
}

func say(text panel.Text) string {
	return strings.NewReplacer("$near", "${near}", "$far", "${far}").Replace(text.EN)
}

func refID(query int) string { return string(rune('A' + query)) }

func target(id, format, query string) object {
	return object{"refId": id, "datasource": datasource(), "rawQuery": true, "resultFormat": format, "query": terms().Expand(query)}
}

// targetsOf gives a query that has a long form two targets. InfluxQL has no
// conditional, so each has a constant condition that leaves one of them empty.
func targetsOf(id, format string, query panel.Query) []object {
	if query.Long == "" {
		return []object{target(id, format, query.Text)}
	}
	return []object{
		target(id, format, strings.Replace(query.Text, " WHERE ", " WHERE $__interval_ms < 3600000 AND ", 1)),
		target(id+"_long", format, strings.Replace(query.Long, " WHERE ", " WHERE $__interval_ms >= 3600000 AND ", 1)),
	}
}

func transformation(id string, options object) object { return object{"id": id, "options": options} }

func sortBy(field string, descending bool) object {
	return transformation("sortBy", object{"sort": []object{{"field": field, "desc": descending}}})
}

func property(id string, value any) object { return object{"id": id, "value": value} }

func override(matcher, match string, properties ...object) object {
	return object{"matcher": object{"id": matcher, "options": match}, "properties": properties}
}

func fixed(colour panel.Colour) object { return object{"mode": "fixed", "fixedColor": colour} }

func legend() object {
	return object{"showLegend": true, "displayMode": "list", "placement": "bottom", "calcs": []string{}}
}

func tooltip(mode string) object { return object{"mode": mode, "sort": "none"} }

// graph needs its fields named by the queries: the panel reads raw names.
func graph(p panel.Panel) drawing {
	d := drawing{plugin: "nodeGraph", defaults: object{}, options: object{"nodes": object{"mainStatUnit": p.Unit}}}
	for _, query := range p.Queries {
		d.targets = append(d.targets, target(query.Name.EN, "table", query.Text))
	}
	return d
}
