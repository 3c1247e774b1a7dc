package peer_test

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes/peer"
	"longhaul/probes/peer/peertest"
)

const pair = `
nodes:
  near: {address: 127.0.0.3, port: PORT}
  far: {address: 127.0.0.4, port: PORT}
paths:
  - between: [near, far]
`

var echo = peer.Service[string, string]{Name: "echo", Longest: time.Second, PerMinute: 3}

func offerEcho() peer.Offer {
	return echo.Offer(func(ctx context.Context, asker peer.Asker, text string) (string, error) {
		switch text {
		case "fail":
			return "", row.Fail(row.Busy, "not now")
		case "hang":
			<-ctx.Done()
			return "", ctx.Err()
		}
		return fmt.Sprint(text, " ", asker.Back.Direction, " ", asker.Address), nil
	})
}

func ask(t *testing.T, path *site.Path, text string) row.Status {
	_, err := echo.Ask(t.Context(), path, text)
	return row.OutcomeOf(err).Status
}

func TestAnswersKeepTheirStatusAndTheAgentItsLimits(t *testing.T) {
	t.Parallel()
	path := peertest.Start(t, pair, offerEcho()).Site.Paths[0]
	answer, err := echo.Ask(t.Context(), path, "hello")
	require.NoError(t, err)
	assert.Equal(t, "hello far → near 127.0.0.3", answer)
	assert.Equal(t, row.Busy, ask(t, path, "fail"))
	assert.Equal(t, row.Timeout, ask(t, path, "hang"))
	assert.Equal(t, row.Denied, ask(t, path, "a fourth in the minute"))
}

func TestOnlyTheOtherEndOfAPathIsAnswered(t *testing.T) {
	t.Parallel()
	listed := peertest.Start(t, pair, offerEcho()).Site.Paths[0]
	for want, edits := range map[row.Status][]func(near, far *site.Node){
		row.Denied: {
			func(near, _ *site.Node) { near.Address = "127.0.0.5" },
			func(near, _ *site.Node) { near.Name = "stranger" },
		},
		row.Refused:     {func(_, far *site.Node) { far.Address = "127.0.0.5" }},
		row.Unavailable: {func(_, far *site.Node) { far.Offers = site.OffersIperf3 }},
		row.ToolFailed:  {func(near, _ *site.Node) { near.Interface = "absent0" }},
	} {
		for _, edit := range edits {
			path := *listed
			path.Near, path.Far = new(*listed.Near), new(*listed.Far)
			edit(path.Near, path.Far)
			assert.Equal(t, want, ask(t, &path, "hello"))
		}
	}
}

func TestBadRequestsLeaveTheAgentServing(t *testing.T) {
	t.Parallel()
	path := peertest.Start(t, pair, offerEcho()).Site.Paths[0]
	connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.4:", path.Far.Port))
	require.NoError(t, err)
	defer connection.Close()
	_, err = connection.Write([]byte("GET / HTTP/1.0\r\n\r\n"))
	require.NoError(t, err)
	assert.NotEqual(t, row.OK, ask(t, path, strings.Repeat("x", 100_000)))
	_, err = peer.Service[int, string](echo).Ask(t.Context(), path, 7)
	assert.Equal(t, row.Denied, row.OutcomeOf(err).Status)
	assert.Equal(t, row.OK, ask(t, path, "hello"))
}

func TestASessionEndsWhenItsAskerLeaves(t *testing.T) {
	t.Parallel()
	session := peer.Session[int, int, string]{Name: "hold", Longest: time.Hour, PerMinute: 9}
	ended := make(chan error)
	path := peertest.Start(t, pair, session.Offer(func(ctx context.Context, _ peer.Asker, n int, grant func(int)) (string, error) {
		grant(n + 1)
		<-ctx.Done()
		ended <- ctx.Err()
		return "", nil
	})).Site.Paths[0]
	granted, held, err := session.Open(t.Context(), path, 1)
	require.NoError(t, err)
	assert.Equal(t, 2, granted)
	held.Close()
	assert.ErrorIs(t, <-ended, context.Canceled)
}
