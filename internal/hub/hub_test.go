package hub_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/hub/hubtest"
	"longhaul/internal/row"
	"longhaul/internal/store"
)

const twoNodes = `
nodes:
  a: {address: 127.0.0.1}
  b: {address: 127.0.0.2}
  mirror: {address: 127.0.0.3, offers: iperf3}
paths:
  - {between: [a, b], budget: 1 GB}
  - between: [mirror, a]
`

var aToB = row.Direction{Src: "a", Dst: "b", Family: row.IPv4}

func test(at time.Time, direction row.Direction, bytes int64) row.Throughput {
	return row.Throughput{
		Attempt:  row.Attempt{Stamp: row.Stamp{Time: at.UTC()}, Direction: direction, Node: "a", Trigger: row.Schedule, Outcome: row.OutcomeOf(nil)},
		Protocol: "tcp", Profile: "default", BPS: new(1e6), LinkBytes: &bytes,
	}
}

func TestRowsReachTheStoreAndCountAgainstTheirDay(t *testing.T) {
	t.Parallel()
	h := hubtest.Start(t, twoNodes)
	noon := time.Date(2027, 3, 1, 12, 0, 0, 5, time.UTC)
	sent := []row.Throughput{test(noon.AddDate(0, 0, -1), aToB, 5e8), test(noon, aToB, 1e8), test(noon.Add(time.Minute), aToB.Reverse(), 2e8)}
	h.Send(row.Rows(sent)...)

	stored, err := store.Select[row.Throughput](t.Context(), h.Store, store.Filter{})
	require.NoError(t, err)
	require.Equal(t, sent, stored)
	left, err := h.BudgetLeft(t.Context(), h.Site().Paths[0], noon)
	require.NoError(t, err)
	require.EqualValues(t, 7e8, left)
}
