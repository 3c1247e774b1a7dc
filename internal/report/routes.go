package report

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
	"longhaul/internal/store"
)

// knownHops gives what the hub has learnt of the addresses on a direction's routes.
func (w *writer) knownHops(ctx context.Context, direction row.Direction) (map[string]row.HopNode, error) {
	known := map[string]row.HopNode{}
	return known, store.Scan(ctx, w.Store, store.Filter{Direction: direction}, func(hop row.HopNode) error {
		known[hop.Address] = hop
		return nil
	})
}

func (w *writer) hopFigure(route row.Route, known map[string]row.HopNode) document.Figure {
	table := w.table("hops")
	for i, hop := range route.HopList {
		if len(hop.Addresses) == 0 {
			table.Add(fmt.Sprint(i+1), w.say("silent_hop"), "", "")
			continue
		}
		var names []string
		for _, address := range hop.Addresses {
			if name := known[address].Name; name != "" && name != address {
				address += " (" + name + ")"
			}
			names = append(names, address)
		}
		table.Add(fmt.Sprint(i+1), strings.Join(names, ", "), cmp.Or(known[hop.Addresses[0]].Network, "–"), chart.Milliseconds.Format(hop.RTTMs))
	}
	return document.Figure{Title: w.tell("route", row.Figures{"direction": route.String(), "at": route.Time.Unix()}), Chart: table}
}

// sideBySideHops is the longest route that fits a page beside the other.
const sideBySideHops = 24

func (c *chapter) routeSection(ctx context.Context) ([]document.Block, error) {
	blocks := []document.Block{c.section("routes")}
	var tables []document.Figure
	longest := 0
	for _, d := range c.Directions() {
		route, traced := c.routes[d.Direction]
		if !traced {
			blocks = append(blocks, document.Paragraph(c.tell("untraced", row.Figures{"direction": d.String()})))
			continue
		}
		known, err := c.knownHops(ctx, d.Direction)
		if err != nil {
			return nil, err
		}
		tables = append(tables, c.hopFigure(route, known))
		longest = max(longest, len(route.HopList))
	}
	if len(tables) == 0 {
		return blocks, nil
	}
	blocks = append(blocks, c.eventTable("route_events", c.EventsOf(row.RouteChange, row.RouteFinding))...)
	if len(tables) == 2 && longest <= sideBySideHops {
		tables[0].Caption = c.say("routes_caption")
		return append(blocks, document.Pair(tables)), nil
	}
	for _, table := range tables {
		blocks = append(blocks, table)
	}
	return blocks, nil
}
