package main

import (
	"fmt"
	"time"

	"longhaul/internal/panel"
	"longhaul/internal/site"
)

const gridWidth = 24

func datasource() object { return object{"type": "influxdb", "uid": "longhaul"} }

func dashboardOf(d panel.Dashboard) object {
	var panels []object
	top := 0
	for _, row := range d.Rows {
		width := gridWidth / len(row.Panels)
		for i, p := range row.Panels {
			drawn := panelOf(p)
			drawn["gridPos"] = object{"x": i * width, "y": top, "w": width, "h": row.Height}
			panels = append(panels, drawn)
		}
		top += row.Height
	}
	refresh := "1m"
	if d.Range > 24*time.Hour {
		refresh = "15m"
	}
	return object{
		"uid": "longhaul-" + d.ID, "title": d.Title.EN, "tags": []string{"longhaul"},
		"schemaVersion": 42, "editable": false, "timezone": "utc", "graphTooltip": 1, "refresh": refresh,
		"time":        object{"from": fmt.Sprintf("now-%.0fd", d.Range.Hours()/24), "to": "now"},
		"templating":  object{"list": variables(d)},
		"annotations": object{"list": annotations(d.Scope)},
		"links":       links(d.Scope),
		"panels":      panels,
	}
}

func links(scope panel.Scope) []object {
	link := func(kind, title, url string, tags ...string) object {
		return object{
			"type": kind, "title": title, "url": url, "tags": append([]string{}, tags...), "icon": "external link", "tooltip": "",
			"asDropdown": false, "keepTime": false, "includeVars": url == "", "targetBlank": url != "",
		}
	}
	services := site.DefaultServices()
	all := []object{link("dashboards", "Longhaul", "", "longhaul"), link("link", "Live page", services.Hub.URL())}
	if scope == panel.OfNode {
		all = append(all, link("link", "netdata on the hub", services.Netdata.URL()))
	}
	return all
}

// annotations has one query for moments and one for spans, because Grafana drops a row with any column empty.
func annotations(scope panel.Scope) []object {
	const wholeSite = `("src" = '' AND "node" = '')`
	concerns := map[panel.Scope]string{
		panel.OfPath: panel.ConcernsPath, panel.OfNode: `($node OR ` + wholeSite + `)`, panel.OfSite: wholeSite, panel.OfUplink: wholeSite,
	}[scope]
	annotation := func(name string, colour panel.Colour, more, where string) object {
		query := `SELECT "summary" AS "words", "kind" AS "labels"` + more + ` FROM "event" WHERE ` + concerns + ` AND ` + where + ` AND $timeFilter ORDER BY time DESC LIMIT 500`
		target := object{
			"refId": "Anno", "fromAnnotations": true, "rawQuery": true, "query": terms().Expand(query), "textColumn": "words", "tagsColumn": "labels",
		}
		if more != "" {
			target["timeEndColumn"] = "event.end_ms"
		}
		return object{"name": name, "enable": true, "iconColor": colour, "datasource": datasource(), "target": target}
	}
	return []object{
		annotation("Events and notes", panel.Workday, "", `"kind" != 'maintenance'`),
		annotation("Past incidents", panel.Bad, `, "end_ms"`, `"kind" = 'incident' AND "end_ms" > 0`),
		annotation("Maintenance and pauses", panel.Grey, `, "end_ms"`, `("kind" = 'maintenance' OR "kind" = 'pause') AND "end_ms" > 0`),
	}
}
