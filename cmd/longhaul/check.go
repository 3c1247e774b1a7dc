package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"longhaul/internal/home"
	"longhaul/internal/site"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:     "check [FILE]",
		GroupID: stackGroup,
		Short:   "Check a site file, and give the line, cause and remedy of each problem",
		Example: "  longhaul check\n  longhaul check next-site.yml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			h, err := home.Find(append(args, siteFile)[0])
			if err != nil {
				return err
			}
			s, err := site.Open(h.SiteFile)
			if err != nil {
				return err
			}
			fmt.Printf("%s is good. Nodes: %d, paths: %d, profiles: %d, sweeps: %d.\n",
				h.SiteFile, len(s.Nodes), len(s.Paths), len(s.Profiles), len(s.Sweeps))
			return nil
		},
	})
}
