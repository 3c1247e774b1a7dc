package paths

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes/activity"
	"longhaul/probes/ping"
	"longhaul/tests/lab"
)

func TestPingGivesRTTAndTTLInBothFamilies(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "reroute")
	rows := probe[row.Latency](t, l, "ping", "--target", l.IPv4("b"), "--target", l.IPv6("b"), "--interface", "eth0", "--period", "50ms")
	require.Len(t, rows, 2)
	for i, family := range []row.Family{row.IPv4, row.IPv6} {
		require.Equal(t, row.OK, rows[i].Status, rows[i].Detail)
		assert.Equal(t, family, rows[i].Family)
		assert.Equal(t, 20, *rows[i].Received)
		assert.InDelta(t, 11, *rows[i].RTTMinMs, 1)
		assert.Equal(t, new(61), rows[i].ReplyTTL)
	}
}

func TestPingCountsDuplicatesApartFromLoss(t *testing.T) {
	t.Parallel()
	l := start(t, "links: [{between: [a, b], delay: 1ms, forward: {loss: 20%}, back: {duplicate: 50%}}]")
	r := probe[row.Latency](t, l, "ping", "--target", l.IPv4("b"), "--count", "200", "--period", "5ms")[0]
	assert.Equal(t, 200, *r.Sent)
	assert.InDelta(t, 20, *r.LossPct, 12)
	assert.InDelta(t, *r.Received/2, *r.Duplicates, 30)
}

func TestAnOutageIsARowWithNoDelay(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "targets")
	require.NoError(t, l.Cut("a", "b"))
	r := probe[row.Latency](t, l, "ping", "--target", l.IPv4("b"), "--count", "2")[0]
	assert.Equal(t, row.Unreachable, r.Status)
	assert.Equal(t, new(100.0), r.LossPct)
	assert.Nil(t, r.RTTMedianMs)
}

func TestAToolsFailureIsNotTheNetworks(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "targets")
	r := probe[row.Latency](t, l, "ping", "--target", l.IPv4("b"), "--interface", "absent0")[0]
	assert.Equal(t, row.ToolFailed, r.Status)
	assert.Nil(t, r.LossPct)

	command := l.Command(t.Context(), "a", lab.Longhaul(t), "probe", "ping", "--target", l.IPv4("b"))
	command.Env = []string{"PATH=" + t.TempDir()}
	printed, err := command.Output()
	require.NoError(t, err)
	assert.Equal(t, row.ToolMissing, decode[row.Latency](t, string(printed))[0].Status)
}

func TestManyTargetsEachGetTheirRow(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "targets")
	var targets []string
	for n := range 300 {
		targets = append(targets, lab.Target(n))
	}
	rows := probe[row.Latency](t, l, "ping", "--count", "3", "--target", strings.Join(targets, ","))
	require.Len(t, rows, 300)
	for i, r := range rows {
		require.Equal(t, targets[i], r.Dst)
		require.Equal(t, row.OK, r.Status)
	}
}

func TestPingsDuringOurTestAreMarked(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "targets")
	h := newHome(t, siteFile(l, "")+"schedule: {pings: 2}\n")
	assert.False(t, probe[row.Latency](t, l, "ping", "--site", h.SiteFile)[0].Loaded)
	defer activity.Begin(h, "a")()
	assert.True(t, probe[row.Latency](t, l, "ping", "--site", h.SiteFile)[0].Loaded)
}

func TestPingingUntilStoppedKeepsItsSamples(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "targets")
	path, err := site.PathTo(l.IPv4("b"), site.OffersPing, "", "")
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	var samples ping.Samples
	require.NoError(t, l.Do("a", func() (err error) {
		samples, err = ping.Until(ctx, path, 10*time.Millisecond)
		return err
	}))
	assert.NotEmpty(t, samples.RTTMs)
	assert.Zero(t, samples.LossPct(), "pings still on their way are not lost")
}
