package oneway

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"longhaul/internal/row"
)

func legOf(delayMs int64) leg {
	first := packet{received: instant{Wall: delayMs * 1e6}}
	return leg{sent: 2, packets: []packet{first, {instant{1e7, 1e7}, instant{1e7 + delayMs*1e6, 1e7 + 2e6}}}}
}

func TestDelayIsWithheldWhenTheClocksDisagree(t *testing.T) {
	for name, c := range map[string]struct {
		outMs, backMs  int64
		trusted, given bool
	}{
		"free clocks that agree":         {51, 49, false, true},
		"free clocks 20 ms apart":        {70, 30, false, false},
		"synchronised, on uneven routes": {70, 30, true, true},
		"arrival before departure":       {130, -30, true, false},
	} {
		var r row.OneWay
		legOf(c.outMs).fill(&r, legOf(c.backMs), c.trusted)
		assert.Equal(t, c.given, r.DelayMedianMs != nil, name)
		assert.InDelta(t, float64(c.outMs-c.backMs)/2, *r.ClockOffsetMs, 1e-9, name)
		assert.InDelta(t, 2, *r.JitterMs, 1e-9, name)
	}
}
