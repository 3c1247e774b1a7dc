package disk

import (
	"context"
	"os"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
	"longhaul/probes/activity"
	"longhaul/probes/peer"
	"longhaul/probes/runner"
	"longhaul/probes/runner/turn"
)

// slack is what a stage may take beyond its length, to fill files and to log in.
const slack = 45 * time.Second

// request asks the far agent for its part of one stage.
type request struct {
	Trigger  row.Trigger   `json:"trigger"`
	Stage    row.Stage     `json:"stage"`
	FarSends bool          `json:"far_sends"`
	Length   unit.Duration `json:"length"`
	// Size is the most that the near node has room for.
	Size unit.Size `json:"size"`
}

func (r request) crossesPath() bool { return r.Stage == row.StageDiskToDisk || r.Stage == row.StageSCP }

// grant says where the far node's file is to be had: at a port, or for scp by its name.
type grant struct {
	Port int       `json:"port,omitempty"`
	File string    `json:"file,omitempty"`
	Size unit.Size `json:"size"`
}

func session() peer.Session[request, grant, speed] {
	return peer.Session[request, grant, speed]{Name: "disk", Longest: 5*time.Minute + slack, PerMinute: runner.LeasesPerMinute}
}

// Offer lends the node's folder, as its own site file names and bounds it, to the near ends of its paths.
func Offer() peer.Offer {
	return session().Offer(func(ctx context.Context, asker peer.Asker, asked request, ready func(grant)) (measured speed, err error) {
		place := folderOf(asker.Station.Site, asker.Back.From)
		place.size = max(min(place.size, asked.Size), site.MaxBlock)
		if asked.crossesPath() {
			if err := runner.Admit(asker.Back.From, site.Profile{Duration: asked.Length}); err != nil {
				return speed{}, err
			}
		}
		ctx, cancel := context.WithTimeout(ctx, asked.Length.Std()+slack)
		defer cancel()
		err = turn.Lend(ctx, asker, asked.Trigger, func(ctx context.Context) error {
			measured, err = place.serve(ctx, asker, asked, ready)
			return err
		})
		return measured, err
	})
}

func (f folder) serve(ctx context.Context, asker peer.Asker, asked request, ready func(grant)) (speed, error) {
	if asked.crossesPath() {
		defer activity.Begin(asker.Station.Home, f.node)()
	}
	switch {
	case asked.Stage == row.StageRead, asked.Stage == row.StageWrite:
		ready(grant{})
		return f.best(ctx, asked.Stage)
	case asked.Stage == row.StageDiskToDisk:
		return f.serveStream(ctx, asker, asked, ready)
	case asked.Stage == row.StageSCP && asker.Back.From.Disk.SCPUser != "":
		return f.serveSCP(ctx, asked, ready)
	}
	return speed{}, row.Fail(row.Denied, "the site file of %s does not allow the stage %.20q; copy the site file there", f.node, asked.Stage)
}

func (f folder) serveStream(ctx context.Context, asker peer.Asker, asked request, ready func(grant)) (measured speed, err error) {
	err = f.forEnd(ctx, asked.FarSends, func(file scratch) error {
		connection, err := asker.Accept(ctx, func(port int) { ready(grant{Port: port, Size: f.size}) })
		if err == nil {
			measured, err = file.stream(ctx, connection, asked.FarSends, asked.Length.Std())
		}
		return err
	})
	return measured, err
}

// serveSCP keeps a named file for sshd until the near node has finished.
func (f folder) serveSCP(ctx context.Context, asked request, ready func(grant)) (speed, error) {
	file, err := f.named()
	if err != nil {
		return speed{}, err
	}
	defer file.Close()
	defer os.Remove(file.Name())
	if err = file.Chmod(0o660); err == nil && asked.FarSends {
		err = file.fill(ctx)
	}
	if err != nil {
		return speed{}, err
	}
	ready(grant{File: file.Name(), Size: f.size})
	return file.watch(ctx).steady()
}
