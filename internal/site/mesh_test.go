package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/site"
)

const meshed = `
timezone: America/Mexico_City
nodes:
  a: {address: 192.0.2.1, address6: "2001:db8::1", max_rate: 123456789, disk: {folder: /data, blocks: [4K]}, uplink: border}
  b: {address: 192.0.2.2, address6: "2001:db8::2", port: 9000, test_ports: 9001-9003, formerly: ["007"]}
  home: {nat: true, netdata_port: 29999}
  van: {nat: true}
  mirror: {address: mirror.example.org, offers: iperf3}
groups:
  core: [a, B]
  edge: [home, van]
uplinks: {border: {capacity: 1G}}
profiles: {bulk: {streams: 8, window: 264K, congestion: bbr}, plain: {}}
schedule: {tick: 30s, one_way: off}
paths:
  - {mesh: [Core, edge], capacity: 100M, profiles: plain, schedule: {throughput: 90m, mtu: off}}
  - {between: [b, a], family: both, capacity: 1G, capacity_back: 400M, distance: 5200 mi, objectives: {loss: 0.1%}}
  - {between: [mirror, core], trace: tcp}
`

func TestMeshesAndGroupsGiveEachMeasurablePairOnce(t *testing.T) {
	s, err := site.Parse(meshed)
	require.NoError(t, err)
	var paths []string
	for _, path := range s.Paths {
		paths = append(paths, fmt.Sprint(path.Out(), " ", path.Capacity))
	}
	assert.Equal(t, []string{
		"home → a 100 Mbit/s", "van → a 100 Mbit/s", "home → b 100 Mbit/s", "van → b 100 Mbit/s",
		"b → a 1 Gbit/s", "b → a (IPv6) 1 Gbit/s", "a → mirror 0 bit/s", "b → mirror 0 bit/s",
	}, paths)
}

func TestAMeshIsCountedAndBounded(t *testing.T) {
	mesh := func(count int) (*site.Site, error) {
		var nodes, names []string
		for i := range count {
			nodes, names = append(nodes, fmt.Sprintf("n%d: {address: 198.18.0.%d}", i, i+1)), append(names, fmt.Sprint("n", i))
		}
		return site.Parse("nodes: {" + strings.Join(nodes, ", ") + "}\npaths: [{mesh: [" + strings.Join(names, ", ") + "]}]")
	}
	s, err := mesh(20)
	require.NoError(t, err)
	assert.Len(t, s.Paths, 190)
	_, err = mesh(200)
	assert.ErrorContains(t, err, "site.yml:2: this makes more than 10000 paths")
}

func TestAnExcerptMeansWhatTheWholeFileDoes(t *testing.T) {
	whole, err := site.Parse(meshed)
	require.NoError(t, err)
	for name, node := range whole.Nodes {
		text, err := whole.Excerpt(node)
		require.NoError(t, err)
		part, err := site.Parse(string(text))
		require.NoError(t, err, "%s", text)
		assert.Equal(t, whole.PathsOf(node), part.Paths, name)
		assert.Equal(t, whole.Schedule, part.Schedule)
		assert.Equal(t, whole.Zone().String(), part.Zone().String())
		assert.Equal(t, whole.Profiles["plain"], part.Profiles["plain"])
		assert.Equal(t, name == "home", part.Services.Netdata.Port == 29999)
	}
}
