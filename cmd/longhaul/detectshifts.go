package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"longhaul/internal/analysis/shift"
	"longhaul/internal/input"
	"longhaul/internal/unit"
)

func init() {
	var column string
	command := &cobra.Command{
		Use:   "shifts FILE",
		Short: "Find where a saved series of RTT, loss or throughput changes level",
		Long: `FILE is a CSV of time,value in any unit, with a missing value left empty. Each
shift is a JSON line: row (the first sample of the new level, from 0), time, before and after.`,
		Example: "  longhaul detect shifts rtt.csv\n  longhaul detect shifts --column bps tests.csv",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, files []string) error {
			text, err := input.ReadFile(files[0], 64*unit.MiB)
			if err != nil {
				return err
			}
			done := spin("Looking for shifts")
			samples, err := shift.ParseCSV(string(text), column)
			values := make([]float64, len(samples))
			for i, sample := range samples {
				values[i] = sample.Value
			}
			shifts := shift.Tuned.Find(values)
			if done(); err != nil {
				return fmt.Errorf("%s: %w", files[0], err)
			}
			for _, found := range shifts {
				sample := samples[found.Row]
				found.Row = sample.Row
				if err := printJSON(struct {
					shift.Shift
					Time string `json:"time,omitempty"`
				}{found, sample.Time}); err != nil {
					return err
				}
			}
			return nil
		},
	}
	command.Flags().StringVar(&column, "column", "", "header of the values, where the file has several columns")
	detectCommand.AddCommand(command)
}
