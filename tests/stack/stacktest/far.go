package stacktest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/tests/lab"
)

// Pair starts a site file whose nodes a and b are the lab's hosts, with a path between them.
const Pair = `
nodes:
  a: {address: $A}
  b: {address: $B}
paths:
  - between: [a, b]
`

// Up starts the stack, and on host b an agent that has only a copy of the site
// file. In that file, $A and $B stand for the hosts' addresses.
func (s *Site) Up(siteFile string) {
	s.t.Helper()
	siteFile = strings.NewReplacer("$A", s.Lab.IPv4("a"), "$B", s.Lab.IPv4("b")).Replace(siteFile)
	far := home.In(s.farFolder)
	require.NoError(s.t, home.Write(far.SiteFile, []byte(siteFile)))
	s.Lab.Serve("b", site.AgentPort, lab.Longhaul(s.t), "agent", "--site", far.SiteFile)
	s.Write(siteFile)
	s.Run("up")
}

// NewFromFile is New for one of the lab's scenario files.
func NewFromFile(t testing.TB, name string) *Site {
	t.Helper()
	scenario, err := lab.Load(name)
	require.NoError(t, err)
	return New(t, scenario)
}
