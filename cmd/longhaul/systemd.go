package main

import (
	"errors"
	"fmt"
	"os"
	"os/user"

	"github.com/spf13/cobra"

	"longhaul/internal/stack"
)

func init() {
	var service stack.Unit
	command := &cobra.Command{
		Use:     "systemd",
		GroupID: stackGroup,
		Short:   "Print a systemd unit that starts this stack at boot",
		Long:    "Run it as the user that runs the stack. The unit runs as that user too.",
		Example: "  longhaul systemd | sudo tee /etc/systemd/system/longhaul.service\n  longhaul down && sudo systemctl enable --now longhaul",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			h, _, siteErr := openSite()
			program, programErr := os.Executable()
			account, accountErr := user.Current()
			if err := errors.Join(siteErr, programErr, accountErr); err != nil {
				return err
			}
			service.Program, service.SiteFile, service.User, service.Path = program, h.SiteFile, account.Username, os.Getenv("PATH")
			fmt.Print(service)
			return nil
		},
	}
	command.Flags().BoolVar(&service.AgentOnly, "agent", false, "for a far end that runs only the agent")
	root.AddCommand(command)
}
