package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"longhaul/probes/uplink"
)

func init() {
	probeCommand.AddCommand(&cobra.Command{
		Use:     "uplinks",
		Short:   "Sum up the SNMP counters and flow records that Telegraf passes in",
		Example: "  longhaul probe uplinks < gathered.lp",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, s, err := openSite()
			if err != nil {
				return err
			}
			// Telegraf closes stdin once its inputs have stopped, and no record is missed.
			signal.Ignore(syscall.SIGTERM)
			return uplink.Run(command.Context(), s, os.Stdin, stdout)
		},
	})
}
