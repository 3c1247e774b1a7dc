package stack_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/stack"
	"longhaul/tests/stack/stacktest"
)

const community = "s3cret${HOME}#$x"

const uplinksSite = `
nodes: {a: {address: 127.0.0.1}}
schedule: {tick: 2s}
uplinks:
  wan:
    capacity: 100M
    snmp: {address: 127.0.0.1, interface: eth0, community_file: community}
    flows: {port: 2055}
  typo:
    snmp: {address: 127.0.0.1, interface: eth0x, community_file: community}
    flows: {port: 2056, version: v9}
  dead:
    snmp: {address: 127.0.0.1, port: 1161, interface: lo, community: other}
    flows: {port: 2057, version: v5}
`

// capture is a pcap file in which host n of 15 sends 10 n packets of 1000 bytes: by TCP to port 443 if n is odd, else by UDP to port 53.
func capture(t *testing.T) string {
	words := func(to []byte, values ...uint32) []byte {
		for _, value := range values {
			to = binary.BigEndian.AppendUint32(to, value)
		}
		return to
	}
	const ethernet, size = 1, 1000
	file := words(nil, 0xa1b2c3d4, 2<<16|4, 0, 0, 65535, ethernet)
	for n := uint32(1); n <= 15; n++ {
		transport, port := uint32(17), uint32(53)
		if n%2 == 1 {
			transport, port = 6, 443
		}
		frame := words(append(make([]byte, 12), 8, 0), 0x45<<24|size, 0, 64<<24|transport<<16, 0xc6120100+n, 0xc6120201, 40000<<16|port, 0, 0, 0x5010<<16)
		frame = append(frame, make([]byte, 14+size-len(frame))...)
		for i := range 10 * n {
			file = append(words(file, uint32(time.Now().Unix()), i, 14+size, 14+size), frame...)
		}
	}
	path := filepath.Join(t.TempDir(), "flows.pcap")
	require.NoError(t, os.WriteFile(path, file, 0o644))
	return path
}

func number(t require.TestingT, text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err)
	return value
}

func TestUplinks(t *testing.T) {
	s := newSite(t)
	folder := filepath.Dir(s.Home.SiteFile)
	require.NoError(t, home.Write(filepath.Join(folder, "community"), []byte("\ufeff"+community+"\r\n")))
	require.NoError(t, home.Write(filepath.Join(folder, "snmpd.conf"), []byte(`rocommunity "`+community+`" 127.0.0.1`+"\n")))
	snmpd := s.Lab.Command(t.Context(), "a", "/usr/sbin/snmpd", "-f", "-C", "-c", filepath.Join(folder, "snmpd.conf"), "-Ln", "-I", "-smux", "udp:127.0.0.1:161")
	snmpd.Env = append(os.Environ(), "MIBS=", "SNMP_PERSISTENT_DIR="+t.TempDir())
	require.NoError(t, snmpd.Start())
	t.Cleanup(func() { _ = snmpd.Wait() })
	s.Write(uplinksSite)
	s.Run("init")
	s.Supervise("influxdb", "hub", "telegraf")
	s.Await(func(c *assert.CollectT) { assert.NotEmpty(c, s.Query("SELECT in_bps FROM uplink")) })

	s.Lab.Run("a", "ping", "-fq", "-c", "1000", "-s", "1400", s.Lab.IPv4("b"))
	for port, options := range map[int][]string{2055: {"-v", "10", "-s", "10"}, 2056: {"-v", "9"}, 2057: {"-v", "5"}} {
		s.Lab.Run("a", "/usr/sbin/softflowd", append(options, "-d", "-c", "none", "-r", capture(t), "-n", "127.0.0.1:"+strconv.Itoa(port))...)
	}

	s.Await(func(c *assert.CollectT) { checkCounters(c, s) })
	for _, uplink := range []string{"wan", "typo", "dead"} {
		s.Await(func(c *assert.CollectT) { checkFlows(c, s, uplink) })
	}
	for uplink, wanted := range map[string]string{"typo": "did you mean", "dead": "does not answer by SNMP"} {
		s.Await(func(c *assert.CollectT) {
			assert.Contains(c, fmt.Sprint(s.Query("SELECT last(detail) FROM uplink WHERE uplink = '"+uplink+"'")), wanted)
		})
	}

	assert.NotContains(t, fmt.Sprint(s.Query("SHOW MEASUREMENTS")), "longhaul_", "raw records stay out of the store")
	shown := []string{stack.LogFile(s.Home, "telegraf")}
	for _, pid := range stack.Processes(s.Home)["telegraf"] {
		shown = append(shown, fmt.Sprintf("/proc/%d/cmdline", pid), fmt.Sprintf("/proc/%d/environ", pid))
	}
	for _, file := range shown {
		content, _ := os.ReadFile(file) // a probe may have ended
		assert.NotContains(t, string(content), "s3cret", file)
	}
}

// checkCounters adds the rates up again, since snmpd refreshes its counters only every few seconds.
func checkCounters(c *assert.CollectT, s *stacktest.Site) {
	var in, out float64
	var last time.Time
	for _, poll := range s.Query("SELECT * FROM uplink WHERE uplink = 'wan' AND ok = 1") {
		at, err := time.Parse(time.RFC3339Nano, poll["time"])
		require.NoError(c, err)
		if poll["in_bps"] != "" {
			in += number(c, poll["in_bps"]) / 8 * at.Sub(last).Seconds()
			out += number(c, poll["out_bps"]) / 8 * at.Sub(last).Seconds()
			assert.InDelta(c, number(c, poll["out_bps"])/1e6, number(c, poll["out_pct"]), 1e-6)
			assert.Subset(c, poll, map[string]string{"up": "true", "in_errors": "0"})
		}
		last = at
	}
	const frames = 1000 * (1400 + 8 + 20 + 14)
	assert.InEpsilon(c, frames, in, 0.01)
	assert.InEpsilon(c, frames, out, 0.01)
}

func checkFlows(c *assert.CollectT, s *stacktest.Site, uplink string) {
	sums := map[string]string{}
	for _, sum := range s.Query("SELECT sum(bytes) FROM uplink_protocol WHERE uplink = '" + uplink + "' GROUP BY protocol") {
		sums[sum["protocol"]] = sum["sum"]
	}
	assert.Equal(c, map[string]string{"https": "640000", "dns": "560000"}, sums, uplink)
	top := s.Query("SELECT max(bytes), source, destination, rank FROM uplink_talker WHERE uplink = '" + uplink + "'")
	require.Len(c, top, 1)
	assert.Subset(c, top[0], map[string]string{"max": "150000", "source": "198.18.1.15", "destination": "198.18.2.1", "rank": "01"})
	assert.LessOrEqual(c, len(s.Query("SHOW SERIES FROM uplink_talker WHERE uplink = '"+uplink+"'")), 10)
}
