package relay

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"longhaul/internal/unit"
)

func carried(shape Shape, frames int) *wire {
	w := &wire{Shape: shape, random: rand.New(rand.NewPCG(1, 1))}
	for range frames {
		w.carry(make([]byte, 101), 0)
	}
	return w
}

func TestImpairmentsHaveTheirShares(t *testing.T) {
	assert.InDelta(t, 9000, carried(Shape{Loss: 10}, 10_000).onTime.count, 100)
	assert.InDelta(t, 11_000, carried(Shape{Duplicate: 10}, 10_000).onTime.count, 100)
	reordered := carried(Shape{Reorder: 10}, 10_000)
	assert.InDelta(t, 1000, reordered.late.count, 100)
	assert.Equal(t, defaultReorderBy, reordered.late.next()-reordered.onTime.next())
}

func TestABurstFillsTheQueueAndLosesTheRest(t *testing.T) {
	w := carried(Shape{Rate: unit.Mbps, Queue: 12_500, Delay: unit.Duration(time.Second)}, 500)
	assert.Equal(t, 101, w.onTime.count, "one on the wire and 100 behind it, at 125 bytes each")
	for sent := range w.onTime.count {
		assert.Equal(t, time.Second+time.Duration(sent+1)*time.Millisecond, w.onTime.next())
		w.onTime.pop()
	}
}
