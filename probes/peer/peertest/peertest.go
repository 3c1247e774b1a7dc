// Package peertest gives a test agents that answer on loopback.
package peertest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/internal/store/storetest"
	"longhaul/probes"
	"longhaul/probes/peer"
)

// Station writes a site file in a new home, with a free port in place of each PORT.
func Station(t testing.TB, siteFile string) probes.Station {
	t.Helper()
	for strings.Contains(siteFile, "PORT") {
		siteFile = strings.Replace(siteFile, "PORT", strconv.Itoa(storetest.FreePort(t)), 1)
	}
	place := home.In(t.TempDir())
	require.NoError(t, home.Write(place.SiteFile, []byte(siteFile)))
	s, err := site.InForce(place)
	require.NoError(t, err)
	return probes.StationOf(t.Context(), place, s)
}

// Start is Station, with its nodes answering until the test ends.
func Start(t testing.TB, siteFile string, offers ...peer.Offer) probes.Station {
	t.Helper()
	station, server := Station(t, siteFile), peer.NewServer(offers...)
	t.Cleanup(server.Wait)
	require.NoError(t, server.Follow(t.Context(), station))
	return station
}
