package turn_test

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/api"
	"longhaul/internal/hub/hubtest"
	"longhaul/internal/hub/permits"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/activity"
	"longhaul/probes/peer"
	"longhaul/probes/peer/peertest"
	"longhaul/probes/runner/turn"
	"longhaul/tests/lab"
)

const ring = `
nodes:
  a: {address: 127.0.0.11, address6: "::1", port: PORT}
  b: {address: 127.0.0.12, address6: "::1", port: PORT}
  c: {address: 127.0.0.13, port: PORT}
paths:
  - between: [a, b]
  - {between: [b, a], family: ipv6}
  - between: [b, c]
  - between: [c, a]
`

var borrow = peer.Session[row.Trigger, bool, bool]{Name: "borrow", Longest: time.Minute, PerMinute: 10_000}

func lend() peer.Offer {
	return borrow.Offer(func(ctx context.Context, asker peer.Asker, trigger row.Trigger, grant func(bool)) (bool, error) {
		return true, turn.Lend(ctx, asker, trigger, func(ctx context.Context) error {
			grant(true)
			<-ctx.Done()
			return nil
		})
	})
}

// withBoth runs work with both ends of a path, as a test does.
func withBoth(t *testing.T, station probes.Station, path *site.Path, trigger row.Trigger, work func()) {
	claim := turn.Claim{Station: station, Trigger: trigger, Patience: time.Minute}
	assert.NoError(t, claim.OnPath(t.Context(), path, func(ctx context.Context) error {
		_, held, err := borrow.Open(ctx, path, trigger)
		if err == nil {
			work()
			held.Close()
		}
		return err
	}))
}

func status(err error) row.Status { return row.OutcomeOf(err).Status }

func nothing(context.Context) error { return nil }

func TestTestsTowardsEachOtherNeitherOverlapNorDeadlock(t *testing.T) {
	t.Parallel()
	station := peertest.Start(t, ring, lend())
	var running sync.WaitGroup
	var inside, done atomic.Int32
	for i, path := range station.Site.Paths {
		for round := range 3 {
			running.Go(func() {
				withBoth(t, station, path, api.Urgency[(i+round)%len(api.Urgency)], func() {
					assert.EqualValues(t, 1, inside.Add(1), "any two paths of the ring share a node")
					time.Sleep(20 * time.Millisecond)
					inside.Add(-1)
					done.Add(1)
				})
			})
		}
	}
	running.Wait()
	assert.EqualValues(t, 12, done.Load())
}

func TestAPersonGoesFirstAndTheScheduleBeforeTheNextCell(t *testing.T) {
	t.Parallel()
	station := peertest.Start(t, ring, lend())
	paths, order := station.Site.Paths, make(chan row.Trigger, 3)
	var running sync.WaitGroup
	withBoth(t, station, paths[0], row.Sweep, func() {
		// The person's test starts on another node, and finds its far end taken.
		for _, waiter := range []struct {
			trigger row.Trigger
			path    *site.Path
		}{{row.Schedule, paths[0]}, {row.Manual, paths[3]}} {
			running.Go(func() { withBoth(t, station, waiter.path, waiter.trigger, func() { order <- waiter.trigger }) })
			require.Eventually(t, func() bool {
				_, err := os.Stat(station.Home.Node("waiting", "a", string(waiter.trigger)))
				return err == nil
			}, time.Minute, time.Millisecond)
		}
	})
	withBoth(t, station, paths[0], row.Sweep, func() { order <- row.Sweep })
	running.Wait()
	assert.Equal(t, []row.Trigger{row.Manual, row.Schedule, row.Sweep}, []row.Trigger{<-order, <-order, <-order})
}

const campus = `
uplinks: {border: {}}
nodes:
  a: {address: 127.0.0.21, uplink: border, port: %d}
  b: {address: 127.0.0.22, uplink: border, port: %[1]d}
  x: {address: 127.0.0.23, offers: iperf3}
paths: [{between: [a, x]}, {between: [b, x]}, {between: [a, b]}]
`

func TestOneTestAtATimeCrossesAnUplink(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t, fmt.Sprintf(campus, 18001), permits.Mount)
	machine := probes.Station{Home: hub.Home, Site: hub.Site(), Local: []*site.Node{hub.Site().Nodes["a"]}}
	claim, paths := turn.Claim{Station: machine, Trigger: row.Schedule}, hub.Site().Paths
	elsewhere := api.Permit{ID: "on b's machine", Uplinks: []string{"border"}, Trigger: row.Manual}

	require.NoError(t, claim.OnPath(t.Context(), paths[0], func(ctx context.Context) error {
		hub.Restart()
		assert.ErrorContains(t, hub.Node.TakePermit(ctx, elsewhere), "another test is using the uplink border")
		return nil
	}))
	require.NoError(t, hub.Node.TakePermit(t.Context(), elsewhere))
	assert.Equal(t, row.Busy, status(claim.OnPath(t.Context(), paths[0], nothing)))
	assert.NoError(t, claim.OnPath(t.Context(), paths[2], nothing), "a path behind the uplink does not cross it")
	require.NoError(t, hub.Node.ReturnPermit(t.Context(), elsewhere))
	claim.Patience = time.Minute
	assert.NoError(t, claim.OnPath(t.Context(), paths[0], nothing))
}

func TestWithoutAHubAnUplinkIsKeptOnlyIfNoOtherMachineUsesIt(t *testing.T) {
	t.Parallel()
	station := peertest.Station(t, fmt.Sprintf(campus, 18002)+"services: {hub: {port: PORT}}")
	claim, paths := turn.Claim{Station: station, Trigger: row.Schedule}, station.Site.Paths
	require.NoError(t, claim.OnPath(t.Context(), paths[0], func(ctx context.Context) error {
		assert.EqualError(t, claim.OnPath(ctx, paths[1], nothing), "another test is using the uplink border")
		return nil
	}))
	claim.Station.Local = station.Local[:1]
	assert.ErrorContains(t, claim.OnPath(t.Context(), paths[0], nothing), "the hub gave no turn")
}

func TestOnlyOthersTransfersMakeAHostBusy(t *testing.T) {
	t.Parallel()
	l := lab.Start(t, lab.Pair(lab.Shape{}))
	station := peertest.Station(t, fmt.Sprintf(`
nodes:
  a: {address: %s, busy_above: 1M}
  b: {address: %s}
  here: {address: 127.0.0.1, busy_above: 1M}
  also: {address: 127.0.0.2}
paths: [{between: [a, b]}, {between: [here, also]}]`, l.IPv4("a"), l.IPv4("b")))
	station.Local = append(station.Local, station.Site.Nodes["a"])
	check := func(path int, trigger row.Trigger) row.Status {
		return status(l.Do("a", func() error { return turn.CheckQuiet(t.Context(), station, station.Site.Paths[path].Out(), trigger) }))
	}
	transfer := func(host, address string) {
		l.Serve(host, 5201, "iperf3", "-s")
		client := l.Command(t.Context(), "a", "iperf3", "-c", address, "-b", "20M", "-l", "8K", "-t", "120")
		require.NoError(t, client.Start())
		t.Cleanup(func() { _ = client.Wait() })
	}

	transfer("a", "127.0.0.1")
	assert.Never(t, func() bool { return check(0, row.Sweep) != row.OK || check(1, row.Sweep) != row.OK }, time.Second/2, 50*time.Millisecond)
	transfer("b", l.IPv4("b"))
	require.Eventually(t, func() bool { return check(0, row.Sweep) == row.HostBusy }, time.Minute, 50*time.Millisecond)
	assert.Equal(t, row.OK, check(0, row.Schedule))
	defer activity.Begin(station.Home, "here")()
	assert.Equal(t, row.Busy, check(0, row.Sweep), "the load may be that of another node's test on this machine")
}
