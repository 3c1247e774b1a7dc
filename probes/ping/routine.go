package ping

import (
	"context"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/activity"
)

// RoutinePace fits a tick's pings into its first half.
func RoutinePace(schedule site.Schedule) Pace {
	halfTick := min(schedule.Tick.Std(), time.Minute) / 2
	return Pace{Count: schedule.Pings, Period: min(DefaultPeriod, halfTick/time.Duration(schedule.Pings))}
}

// Routine is one tick's pings on a station's paths.
func Routine(ctx context.Context, station probes.Station) []row.Latency {
	schedule, paths := station.Site.Schedule, station.Paths()
	rows := Paths(ctx, paths, RoutinePace(schedule), row.Schedule)

	ended, tests := time.Now(), map[string]activity.Tests{}
	for _, node := range station.Local {
		tests[node.Name] = activity.Of(station.Home, node.Name)
	}
	for i, latency := range rows {
		rows[i].Loaded = tests[latency.Src].Overlap(latency.Time, ended) || tests[latency.Dst].Overlap(latency.Time, ended)
	}
	return rows
}
