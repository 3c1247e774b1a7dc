package disk

import (
	"context"
	"slices"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
	"longhaul/probes/activity"
	"longhaul/probes/peer"
	"longhaul/probes/runner"
	"longhaul/probes/runner/turn"
)

// comparison is the near node's side of the stages. Each stage takes a turn of its own.
type comparison struct {
	turn.Claim
	direction site.Direction
	folder    folder
}

func compare(ctx context.Context, claim turn.Claim, direction site.Direction, attempt row.Attempt) []row.Transfer {
	c := comparison{Claim: claim, direction: direction, folder: folderOf(claim.Station.Site, direction.Path.Near)}
	stages := []row.Stage{row.StageRead, row.StageMemory, row.StageWrite, row.StageDiskToDisk}
	if direction.Path.Far.Disk.SCPUser != "" {
		stages = append(stages, row.StageSCP)
	}
	var transfers []row.Transfer
	var err error
	for _, stage := range stages {
		var measured speed
		// What stops one stage for want of a turn would stop the rest.
		if !slices.Contains([]row.Status{row.Busy, row.Paused, row.Interrupted}, row.OutcomeOf(err).Status) {
			measured, err = c.measure(ctx, stage)
		}
		transfer := row.Transfer{Attempt: attempt, Stage: stage}
		if transfer.Outcome = row.OutcomeOf(err); err == nil {
			transfer.BPS = new(float64(measured.Rate))
		}
		transfers = append(transfers, transfer)
	}
	return Judge(transfers)
}

func (c comparison) measure(ctx context.Context, stage row.Stage) (measured speed, err error) {
	path := c.direction.Path
	asked := request{Trigger: c.Trigger, Stage: stage, FarSends: c.direction.IsBack(), Length: path.Near.Disk.Duration, Size: c.folder.size}
	switch {
	case stage == row.StageMemory:
		return c.memory(ctx)
	case stage == row.StageRead && !asked.FarSends, stage == row.StageWrite && asked.FarSends:
		err = c.OnNode(ctx, path.Near, func(ctx context.Context) error {
			measured, err = c.folder.best(ctx, stage)
			return err
		})
		return measured, err
	}
	err = c.OnPath(ctx, path, func(ctx context.Context) error {
		granted, held, err := session().Open(ctx, path, asked)
		if err != nil {
			return err
		}
		defer held.Close()
		measured, err = c.withFar(ctx, asked, granted, held)
		return err
	})
	return measured, err
}

// withFar does the near node's part of a stage. The rate is the receiver's.
func (c comparison) withFar(ctx context.Context, asked request, granted grant, held peer.Held[speed]) (speed, error) {
	if !asked.crossesPath() {
		return held.Answer()
	}
	defer activity.Begin(c.Station.Home, c.direction.Path.Near.Name)()
	ctx, cancel := context.WithTimeout(ctx, asked.Length.Std()+slack)
	defer cancel()
	place := c.folder
	place.size = max(min(place.size, granted.Size), site.MaxBlock)
	var here speed
	err := place.forEnd(ctx, !asked.FarSends, func(file scratch) (err error) {
		if asked.Stage == row.StageSCP {
			defer held.Finish()
			here, err = c.scp(ctx, file, granted.File, asked)
			return err
		}
		connection, err := peer.Dial(ctx, c.direction.Path, granted.Port)
		if err == nil {
			here, err = file.stream(ctx, connection, !asked.FarSends, asked.Length.Std())
		}
		return err
	})
	if err != nil {
		return here, err
	}
	there, err := held.Answer()
	if asked.FarSends {
		return here, err
	}
	return there, err
}

// memory is one stream with the hosts' own settings, as the file transfers have. Its
// throughput row is not kept, since it belongs to none of the path's profiles.
func (c comparison) memory(ctx context.Context) (speed, error) {
	profile := site.DefaultProfile()
	profile.Duration = c.direction.Path.Near.Disk.Duration
	job := api.Job{Direction: c.direction.Direction, Trigger: c.Trigger, Profile: &profile}
	test := row.Only[row.Throughput](runner.Run(ctx, c.Claim, job))[0]
	if !test.OK() {
		return speed{}, test.Err()
	}
	return speed{Rate: unit.Rate(*test.BPS)}, nil
}

// best is a folder's rate for the stage read or write, in the blocks that suit a disk best.
func (f folder) best(ctx context.Context, stage row.Stage) (measured speed, err error) {
	block := site.MaxBlock // each write waits for its sync
	if stage == row.StageRead {
		block = unit.MiB
	}
	err = f.forEnd(ctx, stage == row.StageRead, func(file scratch) error {
		measured, err = file.fio(ctx, row.DiskOperation(stage), block)
		return err
	})
	return measured, err
}
