package runner

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/api"
	"longhaul/internal/home"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
	"longhaul/probes"
	"longhaul/probes/activity"
	"longhaul/probes/pause"
	"longhaul/probes/peer"
	"longhaul/probes/peer/peertest"
	"longhaul/probes/runner/turn"
	"longhaul/probes/tool"
)

const pair = `
services: {netdata: {port: PORT}}
nodes:
  near: {address: 127.0.0.31, address6: "::1", port: PORT}
  far: {address: 127.0.0.32, address6: "::1", port: PORT, test_ports: PORT, max_duration: 1m, max_rate: 10M}
paths:
  - {between: [near, far], family: both}
`

var out = row.Direction{Src: "near", Dst: "far", Family: row.IPv4}

func gentle(seconds int) site.Profile {
	return site.Profile{Protocol: "tcp", Streams: 1, Rate: 5 * unit.Mbps, Duration: unit.Duration(seconds) * unit.Duration(time.Second)}
}

func test(ctx context.Context, station probes.Station, direction row.Direction, profile site.Profile) []row.Throughput {
	claim := turn.Claim{Station: station, Trigger: row.Manual, Patience: 5 * time.Second}
	return row.Only[row.Throughput](Run(ctx, claim, api.Job{ID: "j", Direction: direction, ProfileName: "p", Profile: &profile}))
}

// apart gives the far node a home of its own, as on another machine.
func apart(t *testing.T) (near, far probes.Station) {
	near, server := peertest.Station(t, pair), peer.NewServer(Offer())
	far = probes.Station{Home: home.In(t.TempDir()), Site: near.Site, Local: []*site.Node{near.Site.Nodes["far"]}}
	t.Cleanup(server.Wait)
	require.NoError(t, server.Follow(t.Context(), far))
	return near, far
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 10*time.Millisecond)
}

func inTest(station probes.Station, node string) func() bool {
	return func() bool { return activity.Of(station.Home, node).Overlap(time.Now(), time.Now()) }
}

func TestALeaseCarriesEachKindOfTest(t *testing.T) {
	t.Parallel()
	udp, both := gentle(1), gentle(1)
	udp.Protocol, both.Bidirectional = "udp", true
	back6 := row.Direction{Src: "far", Dst: "near", Family: row.IPv6}
	for name, c := range map[string]struct {
		profile site.Profile
		want    []row.Direction
	}{
		"out":           {gentle(1), []row.Direction{out}},
		"back, on IPv6": {gentle(1), []row.Direction{back6}},
		"UDP":           {udp, []row.Direction{out}},
		"both ways":     {both, []row.Direction{out, out.Reverse()}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			near, far := apart(t)
			began := time.Now()
			rows := test(t.Context(), near, c.want[0], c.profile)
			require.Len(t, rows, len(c.want))
			for i, r := range rows {
				require.NoError(t, r.Err())
				assert.Equal(t, []any{c.want[i], "near", "j", c.profile.Protocol}, []any{r.Direction, r.Node, r.Job, r.Protocol})
				assert.InEpsilon(t, 5e6, *r.BPS, 0.5)
			}
			assert.True(t, activity.Of(near.Home, "near").Overlap(began, time.Now()))
			assert.True(t, activity.Of(far.Home, "far").Overlap(began, time.Now()))
		})
	}
}

func TestWhatCannotBeRunSendsNothing(t *testing.T) {
	t.Parallel()
	near, _ := apart(t)
	for want, edits := range map[row.Status][]func(*site.Profile){
		row.Denied: {
			func(p *site.Profile) { *p = gentle(61) },
			func(p *site.Profile) { p.Rate = 0 },
			func(p *site.Profile) { p.Rate = 11 * unit.Mbps },
			func(p *site.Profile) { p.Streams = 129 },
		},
		row.WindowTooLarge:        {func(p *site.Profile) { p.Window = 2047 * unit.MiB }},
		row.CongestionUnavailable: {func(p *site.Profile) { p.Congestion = "nonesuch" }},
	} {
		for _, edit := range edits {
			profile := gentle(1)
			edit(&profile)
			r := test(t.Context(), near, out, profile)[0]
			assert.Equal(t, want, r.Status, r.Detail)
			assert.Nil(t, r.BPS)
		}
	}
	assert.Empty(t, activity.Of(near.Home, "near"))
	gone := row.Direction{Src: "near", Dst: "removed", Family: row.IPv4}
	assert.Equal(t, gone, test(t.Context(), near, gone, gentle(1))[0].Direction)
}

func TestAnUnusedLeaseFreesItsNodeAndPort(t *testing.T) {
	t.Parallel()
	near, _ := apart(t)
	path, asked := near.Site.Paths[0], leaseRequest{Trigger: row.Manual, Profile: gentle(60)}
	_, held, err := lease().Open(t.Context(), path, asked)
	require.NoError(t, err)
	_, _, err = lease().Open(t.Context(), path, asked)
	assert.Equal(t, row.Busy, row.OutcomeOf(err).Status)
	held.Close()
	assert.NoError(t, test(t.Context(), near, out, gentle(1))[0].Err())
}

func TestAPauseAtEitherEndStopsARunningTest(t *testing.T) {
	t.Parallel()
	for _, end := range []string{"near", "far"} {
		t.Run(end, func(t *testing.T) {
			t.Parallel()
			near, far := apart(t)
			place := map[string]home.Home{"near": near.Home, "far": far.Home}[end]
			result := make(chan row.Throughput)
			go func() { result <- test(t.Context(), near, out, gentle(60))[0] }()
			eventually(t, inTest(near, "near"))
			require.NoError(t, pause.Add(place, api.Pause{Since: time.Now(), Nodes: []string{"far"}, Reason: "backup"}))
			stopped := <-result
			assert.Equal(t, row.Outcome{Status: row.Paused, Detail: "Load tests on far paused until resumed: backup"}, stopped.Outcome)
			assert.Nil(t, stopped.BPS)
			assert.Equal(t, row.Paused, test(t.Context(), near, out, gentle(1))[0].Status)
			require.NoError(t, pause.Resume(place))
			assert.NoError(t, test(t.Context(), near, out, gentle(1))[0].Err())
		})
	}
}

// start runs a program until the test ends.
func start(t *testing.T, args ...string) *exec.Cmd {
	command, err := tool.Command(t.Context(), "iperf3", args...)
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	return command
}

func sockets(state, address string, port int) int {
	listed, _ := exec.Command("ss", "-Htn", "state", state, "src", net.JoinHostPort(address, fmt.Sprint(port))).Output()
	return bytes.Count(listed, []byte("\n"))
}

func TestSomeoneElsesServer(t *testing.T) {
	t.Parallel()
	// An address of this run's own leaves a whole range of ports free.
	address := fmt.Sprintf("127.77.%d.%d", os.Getpid()>>8&255, os.Getpid()&255)
	station := peertest.Station(t, `
services: {netdata: {port: PORT}}
nodes:
  near: {address: 127.0.0.33, port: PORT}
  far: {address: `+address+`, offers: iperf3, port: 15301-15303}
paths: [{between: [near, far]}]`)
	serve := func(port int) *exec.Cmd {
		server := start(t, "-s", "-B", address, "-p", fmt.Sprint(port))
		eventually(t, func() bool { return sockets("listening", address, port) == 1 })
		return server
	}
	statusNow := func() row.Status { return test(t.Context(), station, out, gentle(1))[0].Status }

	assert.Equal(t, row.Refused, statusNow())
	serve(15301)
	start(t, "-c", address, "-p", "15301", "-b", "1M", "-t", "120")
	eventually(t, func() bool { return sockets("established", address, 15301) == 2 })
	assert.Equal(t, row.Busy, statusNow(), "a busy port says more than a closed one")
	free := serve(15303)
	result := make(chan row.Throughput)
	go func() { result <- test(t.Context(), station, out, gentle(60))[0] }()
	eventually(t, func() bool { return sockets("established", address, 15303) == 2 })
	require.NoError(t, free.Process.Kill())
	killed := <-result
	assert.Equal(t, row.Interrupted, killed.Status, killed.Detail)
	assert.Nil(t, killed.BPS)
	serve(15302)
	assert.Equal(t, row.OK, statusNow())
}
