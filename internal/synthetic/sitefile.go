package synthetic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"longhaul/internal/unit"
)

// Services gives the demo ports of its own, so that it runs beside a real stack.
const Services = `services:
  hub: {port: 18470}
  influxdb: {port: 18086}
  nodered: {port: 11880}
  grafana: {port: 13000}
  netdata: {port: 29999}
`

const siteHead = `# A made-up site. Nothing is measured, and its store holds synthetic history only.
synthetic: true
timezone: America/Mexico_City
calendar:
  holidays: [%s]
schedule:
  tick: %s
profiles:
  bulk: {streams: 8, congestion: cubic}
  single: {streams: 1, congestion: cubic}
networks:
  research: {prefixes: [198.18.0.0/16]}
  commercial: {prefixes: [198.19.0.0/16]}
uplinks:
  border: {capacity: 2 Gbit/s}
reports:
  institution: Example University
  issue: off
sweeps:
  tuning:
    between: [campus, lab]
    streams: [1, 4, 8, 16]
    window: [32 KiB, 64 KiB, 128 KiB]
    congestion: [cubic]
`

// SiteFile is the history's site file, without Services.
func (h History) SiteFile() string {
	var paths, nodes strings.Builder
	for i := range h.Paths {
		p := h.Path(i)
		fmt.Fprintf(&paths, "  - between: [%s, %s]\n    capacity: %s\n    distance: %s\n", p.Near, p.Far, p.Capacity, p.distance())
		fmt.Fprintf(&paths, "    objectives: {throughput: %s, rtt: %.0fms, loss: 1%%}\n", p.Capacity/2, p.RTTMs*1.1+10)
	}
	for i, name := range h.nodes() {
		fmt.Fprintf(&nodes, "  %s: {address: 127.0.%d.%d}\n", name, 1+i/250, 1+i%250)
	}
	head := fmt.Sprintf(siteHead, strings.Join(h.holidays(), ", "), unit.Duration(cmp.Or(h.Tick, time.Minute)))
	return head + "nodes:\n" + nodes.String() + "paths:\n" + paths.String()
}

func (h History) nodes() []string {
	var names []string
	for i := range h.Paths {
		p := h.Path(i)
		for _, name := range []string{p.Near, p.Far} {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// holidays are the institution's own: a Tuesday or Thursday about every twelve days.
func (h History) holidays() []string {
	var dates []string
	for back := 6; back < h.Days; back += 12 {
		day := h.End.UTC().AddDate(0, 0, -back)
		for day.Weekday() != time.Tuesday && day.Weekday() != time.Thursday {
			day = day.AddDate(0, 0, -1)
		}
		dates = append(dates, day.Format(time.DateOnly))
	}
	slices.Reverse(dates)
	return dates
}
