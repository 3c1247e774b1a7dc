package main

import (
	"context"

	"github.com/spf13/cobra"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes/mtu"
)

func init() {
	probe := &lightProbe[row.PathMTU]{routine: mtu.Routine, describe: mtu.Describe}
	probe.now = func(ctx context.Context, paths []*site.Path) ([]row.PathMTU, error) {
		return mtu.Paths(ctx, paths, row.Manual), nil
	}
	probe.attach(&cobra.Command{
		Use:     "mtu",
		Short:   "Find the path MTU, and black holes that send no ICMP error",
		Example: "  longhaul probe mtu --target 127.0.0.1\n  longhaul probe mtu --node lab   # both directions",
	})
}
