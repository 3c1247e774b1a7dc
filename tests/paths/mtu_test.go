package paths

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/tests/lab"
)

func TestPathMTU(t *testing.T) {
	t.Parallel()
	const ends = "links:\n- {between: [a, r1], mtu: 9000}\n- {between: [r2, b], mtu: 9000}\n- {between: [r1, r2], "
	for name, c := range map[string]struct {
		scenario, path string
		mtu            [2]int
		blackHole      [2]bool
	}{
		"clear":                   {ends + "mtu: 9000}", "", [2]int{9000, 9000}, [2]bool{}},
		"a narrow link":           {ends + "mtu: 1437}", "", [2]int{1437, 1437}, [2]bool{}},
		"a narrow link in IPv6":   {ends + "mtu: 1400}", "family: ipv6", [2]int{1400, 1400}, [2]bool{}},
		"a black hole on one way": {ends + "mtu: 9000, delay: 1ms, back: {black_hole: 1500}}", "", [2]int{9000, 1500}, [2]bool{false, true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := start(t, c.scenario)
			rows := probe[row.PathMTU](t, l, "mtu", "--site", withAgent(t, l, c.path).SiteFile)
			require.Len(t, rows, 2)
			for i, router := range []string{"r1", "r2"} {
				require.Equal(t, row.OK, rows[i].Status, rows[i].Detail)
				assert.Equal(t, c.mtu[i], *rows[i].MTUBytes)
				assert.Equal(t, 9000, *rows[i].LocalMTUBytes)
				assert.Equal(t, c.blackHole[i], *rows[i].BlackHole)
				if c.mtu[i] < 9000 {
					assert.Contains(t, l.Addresses(router), rows[i].Hop)
				}
			}
		})
	}
}

func TestABlackHoleIsFoundByPingWhereUDPIsDropped(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "black-hole")
	l.Run("b", "nft", "add table inet t; add chain inet t c { type filter hook input priority 0; }; add rule inet t c meta l4proto udp drop")
	r := probe[row.PathMTU](t, l, "mtu", "--target", l.IPv4("b"))[0]
	require.Equal(t, row.OK, r.Status, r.Detail)
	assert.Equal(t, 1500, *r.MTUBytes)
	assert.True(t, *r.BlackHole)
}
