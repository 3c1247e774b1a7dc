package tcpmath

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"longhaul/internal/unit"
)

const ms = time.Millisecond

// RFC 6349 truncates what it prints, and its KB is 1000 bytes.
func TestVectorsOfRFC6349(t *testing.T) {
	assert.EqualValues(t, 138_156, BDP(44.21e6, 25*ms))
	assert.InDelta(t, 25.6e6, float64(WindowLimit(16_000, 5*ms)), 1)
	for link, want := range map[unit.Rate]int{100e6: 949, 1e9: 9492, 10e9: 94928} {
		assert.Equal(t, want, int(MaxTCPRate(link, 1500)/1e5))
	}
	for window, want := range map[unit.Size]int64{16_000: 20, 32_000: 10, 64_000: 5, 128_000: 3} {
		assert.Equal(t, want, StreamsNeeded(BDP(500e6, 5*ms), window))
	}
	assert.InDelta(t, 1.5, TransferTimeRatio(800e6/12, 800e6/8), 1e-9)
	assert.Equal(t, 9803, int(100*Efficiency(102_000, 2000)))
	assert.InDelta(t, 28, BufferDelay(32*ms, 25*ms), 1e-9)
}

func TestVectorsOfTheStudies(t *testing.T) {
	assert.EqualValues(t, 750_000, BDP(24e6, 250*ms))
	assert.InDelta(t, 3_685_440e6, BandwidthDistance(440e6, 8376), 1)
	assert.EqualValues(t, 312_500, Queue(25e6, 266*ms, 166*ms))
	assert.InEpsilon(t, 2.4e9, float64(WindowLimit(16e6, 53*ms)), 0.01)
	assert.InDelta(t, 11.68e6, float64(Mathis(1460, 100*ms, 0.01)), 1)
}

func TestTheStreamsNeededJustFillThePath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := Question{
			Rate: unit.Rate(rapid.Float64Range(1e6, 4e11).Draw(t, "rate")), RTT: time.Duration(rapid.IntRange(1, 700).Draw(t, "rtt")) * ms,
			MTU: rapid.IntRange(576, 9216).Draw(t, "mtu"), Window: unit.Size(rapid.IntRange(4096, 1<<29).Draw(t, "window")),
		}
		a, err := Calculate(q)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, a.WindowBPS*float64(a.StreamsNeeded), 0.99*float64(q.Rate))
		assert.Less(t, a.WindowBPS*float64(a.StreamsNeeded-1), float64(q.Rate))
		assert.Less(t, a.MaxTCPBPS, float64(q.Rate))
		assert.GreaterOrEqual(t, int64(BufferFor(unit.Size(a.BDPBytes))), min(2*a.BDPBytes, 1<<31-1))
	})
}

func TestAForgottenUnitIsRefused(t *testing.T) {
	for want, q := range map[string]Question{
		"100M or 1G": {Rate: 100, RTT: ms, MTU: 1500}, "like 25ms": {Rate: 1e9, MTU: 1500},
		"1500 or 9000": {Rate: 1e9, RTT: ms, MTU: 9}, "as in 64K": {Rate: 1e9, RTT: ms, MTU: 1500, Window: 64},
	} {
		_, err := Calculate(q)
		assert.ErrorContains(t, err, want)
	}
}

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
