package agent

import (
	"context"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/probes"
	"longhaul/probes/disk"
	"longhaul/probes/runner"
	"longhaul/probes/runner/turn"
	"longhaul/probes/trace"
)

// perform runs any kind of job, and always gives a row.
func perform(ctx context.Context, station probes.Station, job api.Job) []row.Row {
	claim := turn.Claim{Station: station, Trigger: job.Trigger, Patience: patience(job.Trigger)}
	switch job.Kind {
	case api.ThroughputJob:
		return runner.Run(ctx, claim, job)
	case api.DiskJob:
		return disk.Run(ctx, claim, job)
	}
	direction, attempt, err := runner.Begin(station, job)
	if err != nil {
		attempt.Outcome = row.OutcomeOf(err)
		return []row.Row{row.Route{Attempt: attempt}}
	}
	return trace.Job(ctx, direction, job)
}

// patience is how long a job waits for its nodes. The jobs behind it wait as long, so it is short for all but a person's.
func patience(trigger row.Trigger) time.Duration {
	if trigger == row.Manual {
		return 10 * time.Minute
	}
	return time.Minute
}
