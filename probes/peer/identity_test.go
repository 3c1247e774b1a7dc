package peer_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/internal/trust"
	"longhaul/probes"
	"longhaul/probes/peer"
	"longhaul/probes/peer/peertest"
)

// machine is a home with a certificate that has so long left, or with none for zero.
type machine struct {
	home home.Home
	key  trust.Pin
}

func newMachine(t *testing.T, authority trust.Authority, left time.Duration) machine {
	m := machine{home: home.In(t.TempDir())}
	if left == 0 {
		return m
	}
	own, err := trust.NewKey()
	require.NoError(t, err)
	issued, err := authority.Issue(own.Leaf, time.Now().Add(left))
	require.NoError(t, errors.Join(err, trust.Identity{Own: own, Authority: authority.Certificate()}.Save(m.home, issued)))
	m.key = trust.PinOf(own.Leaf)
	return m
}

func (m machine) station(t *testing.T, siteFile []byte, node string, members map[string]site.Member) probes.Station {
	require.NoError(t, errors.Join(home.Write(m.home.SiteFile, siteFile), site.Membership{Node: node, Members: members}.Save(m.home)))
	s, err := site.InForce(m.home)
	require.NoError(t, err)
	return probes.StationOf(t.Context(), m.home, s)
}

func TestAJoinedNodeIsKnownOnlyByItsCertificate(t *testing.T) {
	t.Parallel()
	authority, err := trust.OpenAuthority(home.In(t.TempDir()))
	require.NoError(t, err)
	one, two, third := newMachine(t, authority, time.Hour), newMachine(t, authority, time.Hour), newMachine(t, authority, time.Hour)
	expired, bare := newMachine(t, authority, -time.Hour), newMachine(t, authority, 0)
	const behindNAT = "nodes: {near: {nat: true}, far: {address: 127.0.0.4, port: PORT}}\npaths: [{between: [far, near]}]"
	type members = map[string]site.Member
	both := members{"near": {Key: one.key}, "far": {Key: two.key}}
	for name, c := range map[string]struct {
		site      string
		near, far machine
		members   members
		refusal   string
	}{
		"both have joined":            {pair, one, two, both, ""},
		"the far end never joined":    {pair, one, bare, nil, ""},
		"the near end never joined":   {pair, bare, two, nil, ""},
		"behind NAT":                  {behindNAT, one, two, both, ""},
		"behind NAT, never joined":    {behindNAT, one, bare, nil, "both ends of its paths must join"},
		"asker with no certificate":   {pair, bare, two, members{"near": {Key: one.key}}, "near is not believed"},
		"asker with another's":        {behindNAT, third, two, both, "near is not believed"},
		"far end with no certificate": {pair, one, bare, both, "far is not believed"},
		"far end with another's":      {pair, one, third, both, "far is not believed"},
		"expired":                     {pair, expired, two, members{"near": {Key: expired.key}}, "certificate expired"},
		"revoked":                     {pair, one, two, members{"near": {Key: one.key, Revoked: true}}, "near is revoked"},
	} {
		t.Run(name, func(t *testing.T) {
			siteFile, err := os.ReadFile(peertest.Station(t, c.site).Home.SiteFile)
			require.NoError(t, err)
			server := peer.NewServer(offerEcho())
			t.Cleanup(server.Wait)
			require.NoError(t, server.Follow(t.Context(), c.far.station(t, siteFile, "far", c.members)))
			_, err = echo.Ask(t.Context(), c.near.station(t, siteFile, "near", c.members).Site.Paths[0], "hello")
			if c.refusal == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, c.refusal)
			}
		})
	}
}
