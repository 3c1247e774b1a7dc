package runner

import (
	"time"

	"longhaul/internal/api"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/due"
	"longhaul/probes/ping"
	"longhaul/probes/throughput"
)

// longestDelay is the most that a test waits for the tick's pings.
const longestDelay = 6 * time.Second

// Throughput is the scheduled iperf3 tests.
func Throughput() Probe {
	return Probe{Kind: api.ThroughputJob, Tasks: tasks, Run: Run, FitsExec: func(job api.Job) bool {
		return longestDelay+execPatience+throughput.Longest(*job.Profile) <= probes.Deadline
	}}
}

// AfterPings is how far into a tick its pings have ended, so that a test which waits that long leaves them idle.
func AfterPings(schedule site.Schedule) time.Duration {
	pace := ping.RoutinePace(schedule)
	return min(time.Duration(pace.Count)*pace.Period+500*time.Millisecond, longestDelay)
}

// tasks puts a path's directions and profiles side by side. They then keep the same
// rhythm a few ticks apart, and so meet the same hours, which makes comparing them fair.
func tasks(station probes.Station) []due.Task[api.Job] {
	var list []due.Task[api.Job]
	for _, path := range station.Paths() {
		if !path.Tested() {
			continue
		}
		for _, name := range path.Profiles {
			profile := station.Site.Profiles[name]
			for _, direction := range path.Directions() {
				if profile.Bidirectional && direction.IsBack() {
					continue
				}
				list = append(list, due.Task[api.Job]{
					Key: direction.String() + " " + name, Every: path.Schedule.Throughput,
					Work: api.Job{Direction: direction.Direction, ProfileName: name, Profile: profile},
				})
			}
		}
	}
	return list
}
