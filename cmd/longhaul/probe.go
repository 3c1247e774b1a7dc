package main

import (
	"os"

	"github.com/spf13/cobra"

	"longhaul/internal/row"
)

// probeCommand has one subcommand a measurement.
var probeCommand = &cobra.Command{
	Use:     "probe",
	GroupID: measureGroup,
	Short:   "Run one probe, as Telegraf does",
	Long: `A probe prints InfluxDB line protocol, one row an attempt. A failed attempt is
a row too, so the exit status is 0 whenever a row was printed.

With --target it measures that host and needs no site file. Without, it runs
what the site file has due on this machine.`,
	Example: "  longhaul probe ping --target 127.0.0.1",
}

// stdout takes every row that a probe or the agent prints.
var stdout = &row.Printer{Out: os.Stdout}

func init() { root.AddCommand(probeCommand) }
