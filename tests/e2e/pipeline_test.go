// Package e2e tests whole stacks, started as a user starts them, on lab networks.
package e2e

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/tests/lab"
	"longhaul/tests/stack/stacktest"
)

// fromNow is a condition for the rows of attempts that begin after this call.
func fromNow() string { return " AND time > " + strconv.FormatInt(time.Now().UnixNano(), 10) }

func number(t *testing.T, cell string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(cell, 64)
	require.NoError(t, err)
	return value
}

func bareRate(t *testing.T, l *lab.Test, flags ...string) float64 {
	var result struct {
		End struct {
			Received struct {
				BPS float64 `json:"bits_per_second"`
			} `json:"sum_received"`
		}
	}
	printed := l.Run("a", "iperf3", append(flags, "-c", l.IPv4("b"), "-J", "-C", "cubic", "-O", "2", "-t", "5")...)
	require.NoError(t, json.Unmarshal([]byte(printed), &result))
	return result.End.Received.BPS
}

func TestEachDirectionMatchesTheBareTools(t *testing.T) {
	t.Parallel()
	s := stacktest.NewFromFile(t, "asymmetric")
	l := s.Lab
	l.Serve("b", 5201, "iperf3", "-s")
	bare := map[string]float64{"a": bareRate(t, l), "b": bareRate(t, l, "-R")}
	require.Greater(t, bare["a"], 2*bare["b"])

	s.Up(stacktest.Pair + "profiles: {steady: {congestion: cubic, duration: 5s}}\nschedule: {tick: 10s, pings: 10}")
	for _, test := range s.AwaitRows(2, "SELECT * FROM throughput WHERE ok = 1") {
		t.Logf("from %s: %s bit/s, bare iperf3 %.0f", test["src"], test["bps"], bare[test["src"]])
		assert.InEpsilon(t, bare[test["src"]], number(t, test["bps"]), 0.03, test["src"])
		assert.Equal(t, []string{"a", "schedule", "tcp", "steady"}, []string{test["node"], test["trigger"], test["protocol"], test["profile"]})
		delete(bare, test["src"])
	}
	assert.Empty(t, bare, "each direction is tested")
	idle := s.AwaitRows(1, "SELECT * FROM latency WHERE loaded = false"+fromNow())[0]
	t.Logf("RTT: %s ms, of the lab's 20", idle["rtt_median_ms"])
	assert.InDelta(t, 20, number(t, idle["rtt_median_ms"]), 1)
	for _, route := range s.AwaitRows(2, "SELECT * FROM route WHERE ok = 1") {
		assert.Equal(t, []string{"3", "true"}, []string{route["hops"], route["reached"]}, route["src"])
	}
	s.AwaitRows(2, "SELECT * FROM one_way WHERE ok = 1")
	for _, measurement := range []string{"path_mtu", "tool_output", "setting", "host_nic", "host_tcp", "host_cpu", "host_disk"} {
		s.AwaitRows(1, "SELECT * FROM "+measurement+" LIMIT 1")
	}
}

func TestACutLinkGivesFailureRowsAndRecoversUnaided(t *testing.T) {
	t.Parallel()
	s := stacktest.NewFromFile(t, "asymmetric")
	s.Up(stacktest.Pair + "profiles: {brief: {duration: 1s, rate: 2M}}\nschedule: {tick: 4s, pings: 4, throughput: 10s, one_way: off, mtu: off}")
	s.AwaitRows(1, "SELECT * FROM throughput WHERE ok = 1")

	require.NoError(t, s.Lab.Cut("r1", "r2"))
	cut := fromNow()
	lost := s.AwaitRows(1, "SELECT * FROM latency WHERE ok = 0"+cut)[0]
	assert.Equal(t, []string{"unreachable", "100", ""}, []string{lost["status"], lost["loss_pct"], lost["rtt_median_ms"]})
	failed := s.AwaitRows(1, "SELECT * FROM throughput WHERE ok = 0"+cut)[0]
	assert.Equal(t, []string{"unreachable", ""}, []string{failed["status"], failed["bps"]})

	require.NoError(t, s.Lab.Mend("r1", "r2"))
	mended := fromNow()
	s.AwaitRows(1, "SELECT * FROM latency WHERE ok = 1"+mended)
	s.AwaitRows(2, "SELECT last(bps) FROM throughput WHERE ok = 1"+mended+" GROUP BY src")
	assert.Empty(t, s.Query("SELECT * FROM event WHERE kind = 'route_change'"), "an outage is no change of route")
}

func TestARerouteGivesOneEventAndASweepStoresEachCell(t *testing.T) {
	t.Parallel()
	s := stacktest.NewFromFile(t, "reroute")
	s.Up(stacktest.Pair + `
schedule: {tick: 3s, pings: 4, throughput: off, trace: 6s, one_way: off, mtu: off}
sweeps:
  grid: {between: [a, b], streams: [1, 2], window: [16K, 32K], direction: out, duration: 1s, gap: 0s}
`)
	s.AwaitRows(3, "SELECT * FROM route WHERE src = 'a' AND trigger = 'schedule' AND ok = 1")
	require.NoError(t, s.Lab.Route("a", "r1", "south", "r2", "b"))
	changes := "SELECT * FROM event WHERE kind = 'route_change'"
	s.AwaitRows(1, changes)
	seen := fromNow()

	var result struct{ Tests int }
	require.NoError(t, json.Unmarshal([]byte(s.Lab.Run("a", lab.Longhaul(t), "sweep", "run", "grid", "--json", "--site", s.Home.SiteFile)), &result))
	assert.Equal(t, 4, result.Tests)
	var cells []string
	for _, cell := range s.AwaitRows(4, "SELECT * FROM throughput WHERE trigger = 'sweep' AND ok = 1") {
		cells = append(cells, cell["streams"]+" × "+cell["window_bytes"])
	}
	assert.ElementsMatch(t, []string{"1 × 16384", "1 × 32768", "2 × 16384", "2 × 32768"}, cells)

	s.AwaitRows(2, "SELECT * FROM route WHERE src = 'a' AND trigger = 'schedule'"+seen)
	events := s.Query(changes)
	require.Len(t, events, 1)
	assert.Equal(t, []string{"a", "b"}, []string{events[0]["src"], events[0]["dst"]})
}
