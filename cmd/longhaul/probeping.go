package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
	"longhaul/probes"
	"longhaul/probes/ping"
)

func init() {
	command := &cobra.Command{
		Use:     "ping",
		Short:   "Measure round trips and loss to many hosts with one fping",
		Example: "  longhaul probe ping --target 127.0.0.1 --target ::1 --count 5",
	}
	count, period := 20, unit.Duration(ping.DefaultPeriod)
	command.Flags().IntVar(&count, "count", count, "with --target or --node, pings to each host")
	command.Flags().Var(&period, "period", "with --target or --node, time between pings to one host")
	probe := &lightProbe[row.Latency]{
		routine: func(ctx context.Context, station probes.Station) ([]row.Latency, error) {
			return ping.Routine(ctx, station), nil
		},
		now: func(ctx context.Context, paths []*site.Path) ([]row.Latency, error) {
			if count < 1 || count > 1000 || period.Std() < time.Millisecond || period.Std() > 10*time.Second {
				return nil, fmt.Errorf("cannot send %d pings %s apart; --count takes 1 to 1000, and --period 1ms to 10s", count, period)
			}
			return ping.Paths(ctx, paths, ping.Pace{Count: count, Period: period.Std()}, row.Manual), nil
		},
		describe: ping.Describe,
	}
	probe.attach(command)
}
