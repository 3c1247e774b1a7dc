package paths

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/tests/lab"
)

func addresses(r row.Route) (hops []string) {
	for _, hop := range r.HopList {
		hops = append(hops, strings.Join(hop.Addresses, "|"))
	}
	return hops
}

func TestAFlowKeepsItsBranchAndFlowsFindBoth(t *testing.T) {
	t.Parallel()
	for _, method := range []string{"udp", "tcp"} {
		for family, target := range map[string]func(*lab.Lab, string) string{"ipv4": (*lab.Lab).IPv4, "ipv6": (*lab.Lab).IPv6} {
			t.Run(method+" "+family, func(t *testing.T) {
				t.Parallel()
				l := lab.StartFile(t, "branches")
				args := []string{"trace", "--target", target(l.Lab, "b"), "--method", method, "--flows", "8"}
				first, again := probe[row.Route](t, l, args...), probe[row.Route](t, l, args...)
				require.Len(t, first, 8)
				branches := map[string]bool{}
				for flow, r := range first {
					require.Equal(t, new(true), r.Reached, r.Detail)
					require.Len(t, r.HopList[1].Addresses, 1)
					assert.Equal(t, addresses(r), addresses(again[flow]))
					branches[r.HopList[1].Addresses[0]] = true
				}
				assert.Len(t, branches, 2)
			})
		}
	}
}

func TestAFirewalledEndIsHealthyAndTCPReachesIt(t *testing.T) {
	t.Parallel()
	for method, reached := range map[string]bool{"udp": false, "tcp": true} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			l := lab.StartFile(t, "firewalled")
			r := probe[row.Route](t, l, "trace", "--target", l.IPv4("b"), "--method", method)[0]
			require.Equal(t, row.OK, r.Status, r.Detail)
			assert.Equal(t, reached, *r.Reached)
			assert.Empty(t, r.HopList[1].Addresses, "the silent hop")
			assert.Equal(t, []string{l.IPv4("limited")}, r.HopList[2].Addresses)
			assert.Zero(t, r.HopList[2].LossPct, "a trace stays within a router's usual ICMP limit")
			assert.GreaterOrEqual(t, r.HopList[2].RTTMs, 10.0)
		})
	}
}

func TestARoutersUnreachableIsAFailure(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "reroute")
	l.Run("r1", "ip", "route", "replace", "unreachable", l.IPv4("b"))
	r := probe[row.Route](t, l, "trace", "--target", l.IPv4("b"))[0]
	assert.Equal(t, row.Unreachable, r.Status)
	assert.Equal(t, new(false), r.Reached)
}

func TestTheRouteBackComesFromThePeer(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "reroute")
	require.NoError(t, l.Route("b", "r2", "south", "r1", "a"))
	h := withAgent(t, l, "")
	rows := probe[row.Route](t, l, "trace", "--site", h.SiteFile)
	require.Len(t, rows, 2)
	assert.Contains(t, l.Addresses("north"), addresses(rows[0])[1])
	assert.Contains(t, l.Addresses("south"), addresses(rows[1])[1])
	assert.Equal(t, "b → a", rows[1].String())
	assert.Empty(t, probe[row.Route](t, l, "trace", "--site", h.SiteFile), "nothing is due again yet")

	noAgent := newHome(t, strings.Replace(siteFile(l, ""), "b: {", "b: {offers: ping, ", 1))
	assert.Equal(t, row.Unavailable, probe[row.Route](t, l, "trace", "--site", noAgent.SiteFile)[1].Status)
}

func TestAnOrdinaryUserCanTraceAndPing(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "reroute")
	nobody := []string{"--reuid=65534", "--regid=65534", "--clear-groups", "/proc/self/fd/3", "probe"}
	for _, name := range []string{"trace", "ping"} {
		command := l.Command(t.Context(), "a", "setpriv", append(nobody, name, "--target", l.IPv4("b"))...)
		command.ExtraFiles = append(command.ExtraFiles, openProgram(t))
		printed, err := command.Output()
		require.NoError(t, err)
		assert.Contains(t, string(printed), `status="ok"`)
	}
}

// openProgram lets a user run the program from a folder that is closed to them.
func openProgram(t *testing.T) *os.File {
	t.Helper()
	program, err := os.Open(lab.Longhaul(t))
	require.NoError(t, err)
	t.Cleanup(func() { _ = program.Close() })
	return program
}
