// Package stack sets up a site's services, and runs them as supervised processes.
// Compose shares the set-up, and runs the hub and Telegraf under the same supervisor.
package stack

import (
	"context"
	"os"

	"longhaul/internal/home"
	"longhaul/internal/site"
)

// Stack is a home with the site file that is in force there.
type Stack struct {
	Home home.Home
	Site *site.Site
}

// InCompose reports whether this process runs in the project's image.
func InCompose() bool { return os.Getenv("LONGHAUL_LAUNCHER") == "compose" }

// Node is the name under which this machine's counters are stored.
func (s Stack) Node(ctx context.Context) string {
	if local := s.Site.Local(ctx); len(local) > 0 {
		return local[0].Name
	}
	name, _ := os.Hostname() // it cannot fail on Linux
	return name
}

// LogFile is where a service's output goes, outside Compose.
func LogFile(h home.Home, service string) string { return h.Path("logs", service+".log") }
