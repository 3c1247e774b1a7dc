package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"longhaul/internal/phrase"
	"longhaul/probes"
	"longhaul/probes/tuning"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:     "audit [NODE]",
		GroupID: measureGroup,
		Short:   "Judge a node's settings against its paths, and print a sysctl.d file",
		Long: `Judge a node's settings against its own paths, and print a sysctl.d file with
the findings as comments. It never changes the host.

NODE is this machine by default, or the far agent of one of its paths.`,
		Example: "  longhaul audit\n  longhaul audit lab > 90-longhaul.conf",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return audit(command.Context(), strings.Join(args, ""))
		},
	})
}

func audit(ctx context.Context, name string) error {
	station, err := openStation(ctx)
	if err != nil {
		return err
	}
	if station.Site.Synthetic {
		return errors.New("this site is synthetic, so it has no hosts to audit")
	}
	report, err := surveyNode(ctx, station, name)
	if err != nil {
		return err
	}
	if !report.OK() {
		return report.Err()
	}
	voice := phrase.Voice{Language: phrase.Language(station.Site.Language), Zone: station.Site.Zone()}
	_, err = fmt.Print(tuning.Conf(report.Node, report.Findings, voice))
	return err
}

// surveyNode takes this machine's first node where none is named.
func surveyNode(ctx context.Context, station probes.Station, name string) (tuning.Report, error) {
	if name == "" {
		if len(station.Local) == 0 {
			return tuning.Report{}, errors.New("no node of the site file has one of this machine's addresses; run this on a node")
		}
		name = station.Local[0].Name
	}
	node, err := station.Site.Node(name)
	if err != nil {
		return tuning.Report{}, err
	}
	fmt.Fprintf(os.Stderr, "Reading the settings of %s…\n", node.Name)
	return tuning.Survey(ctx, station, node), nil
}
