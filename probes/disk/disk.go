// Package disk tests the folder that a node names, and sets disk, network and
// application rates side by side to say which of them limits a file transfer.
package disk

import (
	"context"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/due"
	"longhaul/probes/runner"
	"longhaul/probes/runner/turn"
)

// Probe is the scheduled disk tests. A node's own test is a job from the node to itself.
func Probe() runner.Probe {
	return runner.Probe{Kind: api.DiskJob, Tasks: tasks, Run: Run, FitsExec: func(job api.Job) bool { return job.Src == job.Dst }}
}

func tasks(station probes.Station) []due.Task[api.Job] {
	var list []due.Task[api.Job]
	add := func(direction row.Direction) {
		list = append(list, due.Task[api.Job]{Key: direction.String(), Every: station.Site.Schedule.Disk, Work: api.Job{Direction: direction}})
	}
	for _, node := range station.Local {
		if node.Disk.Folder != "" {
			add(row.Direction{Src: node.Name, Dst: node.Name})
		}
	}
	for _, path := range station.Paths() {
		if path.Tested() && Check(path) == nil {
			add(path.Out().Direction)
			add(path.Back().Direction)
		}
	}
	return list
}

// Check says why a file cannot be moved over a path.
func Check(path *site.Path) error {
	for _, node := range []*site.Node{path.Near, path.Far} {
		if node.Offers != site.OffersAgent {
			return row.Fail(row.Unavailable, "%s runs no agent, so its disk cannot be tested", node.Name)
		}
		if node.Disk.Folder == "" {
			return noFolder(node.Name)
		}
	}
	return nil
}

func noFolder(node string) error {
	return row.Fail(row.Unavailable, "%s has no disk tests; give the node a folder, as in disk: {folder: /data/tests}", node)
}

// Run makes a job's tests, and gives a row for each.
func Run(ctx context.Context, claim turn.Claim, job api.Job) []row.Row {
	if job.Src == job.Dst {
		return row.Rows(Blocks(ctx, claim, claim.Station.Site.Nodes[job.Src]))
	}
	direction, attempt, err := runner.Begin(claim.Station, job)
	if err == nil {
		err = Check(direction.Path)
	}
	if err != nil {
		attempt.Outcome = row.OutcomeOf(err)
		return []row.Row{row.Transfer{Attempt: attempt, Stage: row.StageDiskToDisk}}
	}
	return row.Rows(compare(ctx, claim, direction, attempt))
}

// Clear removes what killed tests have left in the folders of a station's nodes.
func Clear(station probes.Station) {
	for _, node := range station.Local {
		folderOf(station.Site, node).clear()
	}
}
