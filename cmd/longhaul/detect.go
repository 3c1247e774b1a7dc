package main

import "github.com/spf13/cobra"

// detectCommand has one subcommand a detector.
var detectCommand = &cobra.Command{
	Use:     "detect",
	GroupID: readGroup,
	Short:   "Run the hub's detectors on saved files",
	Example: "  longhaul detect routes traces/*.txt\n  longhaul detect shifts rtt.csv",
}

func init() { root.AddCommand(detectCommand) }
