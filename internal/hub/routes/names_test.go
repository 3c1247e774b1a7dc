package routes

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/analysis/route"
	"longhaul/internal/home"
	"longhaul/internal/site"
)

// nameServer says on loopback that every address is r1.research.example.
func nameServer(t *testing.T, asked *atomic.Int32) string {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		for query := make([]byte, 512); ; {
			n, from, err := socket.ReadFrom(query)
			if err != nil {
				return
			}
			asked.Add(1)
			question := query[12 : 12+slices.Index(query[12:n], 0)+5]
			_, _ = socket.WriteTo(slices.Concat(query[:2], []byte("\x81\x80\x00\x01\x00\x01\x00\x00\x00\x00"), question,
				[]byte("\xc0\x0c\x00\x0c\x00\x01\x00\x00\x00\x3c\x00\x15\x02r1\x08research\x07example\x00")), from)
		}
	}()
	return socket.LocalAddr().String()
}

// asnDatabase is an MMDB file of one node, which puts 128.0.0.0/1 in AS64500.
const asnDatabase = "\x00\x00\x01\x00\x00\x11" + "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
	"\xe1\x58autonomous_system_number\xc2\xfb\xf4" + "\xab\xcd\xefMaxMind.com" +
	"\xe4\x4anode_count\xc1\x01\x4brecord_size\xa1\x18\x4aip_version\xa1\x04\x5bbinary_format_major_version\xa1\x02"

func placesUnder(t *testing.T, n *namer, keys string) route.Places {
	h := home.In(t.TempDir())
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(h.SiteFile), "asn.mmdb"), []byte(asnDatabase), 0o600))
	require.NoError(t, os.WriteFile(h.SiteFile, []byte("nodes: {a: {address: 127.0.0.1}, b: {address: 127.0.0.2}}\npaths: [{between: [a, b]}]\n"+keys), 0o600))
	follower, err := site.Follow(h)
	require.NoError(t, err)
	return n.places(t.Context(), follower.Site(), follower.Site().Paths[0], []string{"198.18.0.1"})
}

func TestNamesAreCachedAndGiveNetworks(t *testing.T) {
	var asked atomic.Int32
	n := &namer{cache: map[string]cachedName{}}
	keys := fmt.Sprintf("hops: {resolver: '%s'}\nnetworks: {research: {names: ['*.Research.example']}}", nameServer(t, &asked))
	assert.Equal(t, route.Place{Name: "r1.research.example", Network: "research"}, placesUnder(t, n, keys)["198.18.0.1"])
	before := asked.Load()
	placesUnder(t, n, keys)
	assert.Equal(t, before, asked.Load())
}

func TestAnASNDatabaseGivesNetworks(t *testing.T) {
	const keys = "hops: {reverse_dns: false, asn_database: asn.mmdb}\n"
	assert.Equal(t, "AS64500", placesUnder(t, &namer{}, keys)["198.18.0.1"].Network)
	assert.Equal(t, "transit", placesUnder(t, &namer{}, keys+"networks: {transit: {asns: [AS64500]}}")["198.18.0.1"].Network)
}

func TestTheSystemsResolverIsNeverAskedOfReservedAddresses(t *testing.T) {
	for _, hop := range []string{"198.19.0.1", "192.0.2.1", "198.51.100.1", "203.0.113.1", "2001:db8::1", "127.0.0.2", "::1"} {
		assert.False(t, worthAsking(site.Hops{ReverseDNS: true}, hop), hop)
	}
}
