package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
	"longhaul/probes/oneway"
)

func init() {
	command := &cobra.Command{
		Use:   "one-way",
		Short: "Measure delay, loss, jitter, duplication and reordering in each direction",
		Example: `  longhaul probe one-way --node lab
  longhaul probe one-way --target 127.0.0.1   # where "irtt server" runs`,
	}
	length, port := unit.Duration(oneway.Usual), uint16(2112)
	command.Flags().Var(&length, "duration", "with --target or --node, length of the session")
	command.Flags().Uint16Var(&port, "port", port, "with --target, the irtt server's port")
	probe := &lightProbe[row.OneWay]{routine: oneway.Routine, describe: oneway.Describe}
	probe.now = func(ctx context.Context, paths []*site.Path) ([]row.OneWay, error) {
		if length.Std() < time.Second || length.Std() > oneway.Longest || port == 0 {
			return nil, fmt.Errorf("--duration takes 1s to %s, and --port 1 to 65535", unit.Duration(oneway.Longest))
		}
		plan := oneway.Plan{Length: length.Std(), Trigger: row.Manual}
		if len(probe.targets) > 0 {
			plan.Port = int(port)
		}
		return oneway.Paths(ctx, paths, plan), nil
	}
	probe.attach(command)
}
