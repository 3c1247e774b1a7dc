package supply

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
)

// NodePrograms lists those of a joined machine, which does what it can with any of them.
func NodePrograms() []Program {
	programs := Programs()[1:]
	for i := range programs {
		programs[i].Optional = true
	}
	return programs
}

// ObtainForNode gets Telegraf, and the tools too if it is root. It never asks for root.
func ObtainForNode(ctx context.Context, progress io.Writer) error {
	var tasks []task
	if installedTelegraf(ctx) == "" {
		tasks = telegrafBuild().addTo(tasks, "Telegraf "+telegrafVersion, "go install, about 2 minutes")
	}
	missing := slices.DeleteFunc(NodePrograms(), func(p Program) bool { return p.Installed() || exists(p.absence()) })
	if len(missing) > 0 && os.Geteuid() == 0 {
		tasks = append(tasks, task{"the tools", "apt-get", func(ctx context.Context) error {
			if err := installPackages(ctx, missing); err != nil {
				fmt.Fprintln(progress, err)
			}
			return nil
		}})
	}
	if err := perform(ctx, progress, tasks); err != nil {
		return fmt.Errorf("%w\nA node needs Telegraf %s or later on PATH, or Go to build it; then run `longhaul up`", err, telegrafVersion)
	}
	return nil
}
