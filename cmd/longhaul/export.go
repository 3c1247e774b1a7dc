package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"longhaul/internal/panel"
	"longhaul/internal/report"
)

type exportFlags struct {
	periodFlags
	report.Choice
	list, evidence bool
}

func init() {
	var flags exportFlags
	command := &cobra.Command{
		Use:     "export PANEL --out FILE",
		GroupID: readGroup,
		Short:   "Save a panel as PNG, SVG, PDF or CSV, or a path's evidence for a provider's ticket",
		Example: `  longhaul export --list
  longhaul export throughput --path campus,lab --from -14d --out throughput.png
  longhaul export --evidence --path campus,lab --from '2027-05-12 08:00' --to '2027-05-12 20:00' --out ticket.zip`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case flags.list:
				return listPanels()
			case flags.evidence == (len(args) == 1):
				return errors.New("name one panel, or give --evidence; `longhaul export --list` shows the panels")
			case flags.evidence:
				return flags.write(flags.gather(command.Context()))
			}
			return flags.write(flags.export(command.Context(), args[0]))
		},
	}
	flags.add(command, "-7d")
	command.Flags().BoolVar(&flags.list, "list", false, "list the panels")
	command.Flags().BoolVar(&flags.evidence, "evidence", false, "write a ZIP archive: a summary in UTC, routes, raw output and commands")
	command.Flags().StringVar(&flags.Profile, "profile", "", "only the tests of this `profile`")
	command.Flags().StringVar(&flags.Sweep, "sweep", "", "only this `sweep`")
	command.Flags().StringVar(&flags.Node, "node", "", "the `node` of a panel about one")
	command.Flags().StringVar(&flags.Uplink, "uplink", "", "the `uplink` of a panel about one")
	root.AddCommand(command)
}

func listPanels() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PANEL\tABOUT\tSHOWS")
	for _, p := range panel.All() {
		if p.Kind != panel.Graph {
			fmt.Fprintf(table, "%s\t%s\t%s\n", p.ID, p.Scope, report.GeneralTitle(p))
		}
	}
	return table.Flush()
}

func (f *exportFlags) export(ctx context.Context, id string) ([]byte, error) {
	p, err := panel.Find(id)
	if err != nil {
		return nil, err
	}
	request, format, err := f.request("png", "svg", "pdf", "csv")
	if err != nil {
		return nil, err
	}
	defer spin("Drawing")()
	return report.Export(ctx, request, p, f.Choice, format)
}

func (f *exportFlags) gather(ctx context.Context) ([]byte, error) {
	request, _, err := f.request("zip")
	if err != nil {
		return nil, err
	}
	defer announce("Gathering the evidence")()
	var archive bytes.Buffer
	err = report.Evidence(ctx, request, &archive)
	return archive.Bytes(), err
}
