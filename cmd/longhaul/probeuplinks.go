package main

import (
	"os"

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
			return uplink.Run(command.Context(), s, os.Stdin, stdout)
		},
	})
}
