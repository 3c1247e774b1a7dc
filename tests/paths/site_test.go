// Package paths tests the light probes and path changes in the lab, through the built program.
package paths

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/row"
	"longhaul/tests/lab"
)

func start(t *testing.T, scenario string) *lab.Test {
	t.Helper()
	parsed, err := lab.Parse([]byte(scenario))
	require.NoError(t, err)
	return lab.Start(t, parsed)
}

func siteFile(l *lab.Test, path string) string {
	return fmt.Sprintf("nodes:\n  a: {address: %s, address6: '%s'}\n  b: {address: %s, address6: '%s'}\npaths:\n  - {between: [a, b], %s}\n",
		l.IPv4("a"), l.IPv6("a"), l.IPv4("b"), l.IPv6("b"), path)
}

func newHome(t *testing.T, text string) home.Home {
	t.Helper()
	h := home.In(t.TempDir())
	require.NoError(t, os.WriteFile(h.SiteFile, []byte(text), 0o600))
	return h
}

// withAgent starts b's agent, and gives a's home.
func withAgent(t *testing.T, l *lab.Test, path string) home.Home {
	t.Helper()
	l.Serve("b", 8471, lab.Longhaul(t), "agent", "--site", newHome(t, siteFile(l, path)).SiteFile)
	return newHome(t, siteFile(l, path))
}

func decode[T row.Row](t *testing.T, lines string) []T {
	t.Helper()
	rows, err := row.Decode([]byte(lines))
	require.NoError(t, err)
	return row.Only[T](rows)
}

// probe runs `longhaul probe` on a.
func probe[T row.Row](t *testing.T, l *lab.Test, args ...string) []T {
	t.Helper()
	return decode[T](t, l.Run("a", lab.Longhaul(t), append([]string{"probe"}, args...)...))
}
