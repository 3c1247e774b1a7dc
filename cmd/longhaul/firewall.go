package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"longhaul/internal/firewall"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:     "firewall [NODE]",
		GroupID: partnerGroup,
		Short:   "Print the firewall rules that this machine, or another node, needs",
		Example: "  longhaul firewall\n  longhaul firewall lab",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			station, err := openStation(command.Context())
			if err != nil {
				return err
			}
			if len(args) == 0 && len(station.Local) == 0 {
				return errors.New("this machine is none of the nodes; name one")
			}
			if len(args) == 0 {
				return firewall.Print(os.Stdout, firewall.OfMachine(station.Site, station.Local))
			}
			node, err := station.Site.Node(args[0])
			if err != nil {
				return err
			}
			return firewall.Print(os.Stdout, firewall.OfNodes(station.Site, node))
		},
	})
}
