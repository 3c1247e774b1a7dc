package main

import (
	"net"

	"github.com/spf13/cobra"

	"longhaul/internal/home"
	"longhaul/internal/hub"
)

// hubFeatures is added to by the file of each command that needs something of the hub.
var hubFeatures []hub.Feature

func init() {
	root.AddCommand(&cobra.Command{
		Use:     "hub",
		GroupID: serviceGroup,
		Short:   "Take rows, hand out jobs, and serve the API and the live page",
		Example: "  longhaul hub --site /etc/longhaul/site.yml",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			place, err := home.Find(siteFile)
			if err != nil {
				return err
			}
			h, err := hub.Open(place, hubFeatures...)
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", h.Site().Services.Hub.Address())
			if err != nil {
				return err
			}
			return h.Serve(command.Context(), listener)
		},
	})
}
