package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes/trace"
)

func init() {
	command := &cobra.Command{
		Use:   "trace",
		Short: "Trace routes with the flow held constant",
		Example: `  longhaul probe trace --target 127.0.0.1
  longhaul probe trace --target 198.51.100.20 --method tcp --port 5201
  longhaul probe trace --node lab --flows 8   # both directions, and their branches`,
	}
	var (
		method string
		port   uint16
		flows  int
	)
	command.Flags().StringVar(&method, "method", "", "udp, tcp (for a firewalled end) or icmp (default the path's, or udp)")
	command.Flags().Uint16Var(&port, "port", 443, "with --target and --method tcp, the port to aim at")
	command.Flags().IntVar(&flows, "flows", 1, "with --target or --node, how many flows to trace, to see equal-cost branches")
	probe := &lightProbe[row.Route]{routine: trace.Routine, describe: trace.Describe}
	probe.now = func(ctx context.Context, paths []*site.Path) ([]row.Route, error) {
		if !slices.Contains([]string{"", trace.UDP, trace.TCP, trace.ICMP}, method) {
			return nil, fmt.Errorf("cannot trace by %q; --method takes udp, tcp or icmp", method)
		}
		if flows < 1 || flows > trace.MaxFlow+1 || port == 0 {
			return nil, fmt.Errorf("--flows takes 1 to %d, and --port 1 to 65535", trace.MaxFlow+1)
		}
		for _, path := range paths {
			if method != "" {
				path.Trace = method
			}
			if len(probe.targets) > 0 {
				path.Far.Port = site.Ports{First: int(port), Last: int(port)}
			}
		}
		return trace.Paths(ctx, paths, trace.Plan{Flows: flows, Back: len(probe.targets) == 0, Trigger: row.Manual}), nil
	}
	probe.attach(command)
}
