package synthetic

import (
	"math"
	"math/rand/v2"
	"time"

	"longhaul/internal/row"
)

// rounded keeps the digits that the tools print.
func rounded(value float64) *float64 { return new(math.Round(value*1000) / 1000) }

func lost(draw *rand.Rand, sent int, lossPct float64) int {
	count := 0
	for range sent {
		if draw.Float64()*100 < lossPct {
			count++
		}
	}
	return count
}

func (l link) ping(at time.Time) row.Row {
	sent := l.site.Schedule.Pings
	r := row.Latency{Attempt: l.headings()[0].attempt(at), Sent: &sent, Received: new(0), Duplicates: new(0), LossPct: new(100.0)}
	if !r.OK() {
		return r
	}
	draw := l.noise(l.Near+l.Far, at)
	least, queue, lossPct := l.roundTrip(at)
	if r.Loaded = l.underTest(at); r.Loaded {
		queue += least * 0.3
	}
	missing := min(lost(draw, sent, lossPct), sent-1)
	r.Received, r.LossPct = new(sent-missing), new(100*float64(missing)/float64(sent))
	spread := (0.3 + queue) * math.Exp(0.2*draw.NormFloat64())
	least += 0.1 * draw.Float64()
	r.RTTMinMs, r.RTTP25Ms, r.RTTMedianMs = rounded(least), rounded(least+0.5*spread), rounded(least+spread)
	r.RTTP75Ms, r.RTTP90Ms = rounded(least+1.4*spread), rounded(least+1.8*spread)
	r.RTTMaxMs = rounded(least + 2*spread + draw.ExpFloat64())
	r.RTTMeanMs, r.RTTSDMs = rounded(least+1.05*spread), rounded(0.6*spread)
	r.ReplyTTL = new(65 - len(l.headings()[1].addresses(at)))
	return r
}

func (d heading) oneWay(at time.Time) row.Row {
	r := row.OneWay{Attempt: d.attempt(at)}
	if !r.OK() {
		return r
	}
	const sent = 250
	draw := d.noise("one way"+d.direction().String(), at)
	least, spread := d.delayMs(at), (0.15+d.queueMs(at))*math.Exp(0.2*draw.NormFloat64())
	r.Sent, r.LossPct = new(sent), new(100*float64(lost(draw, sent, d.lossPct(at)))/sent)
	r.DelayMinMs, r.DelayMedianMs, r.DelayMaxMs = rounded(least), rounded(least+spread), rounded(least+2*spread+draw.ExpFloat64())
	r.ClockOffsetMs, r.JitterMs = rounded(0.2*draw.NormFloat64()), rounded(0.3*spread)
	r.DuplicatePct, r.ReorderPct = new(0.0), new(100*float64(lost(draw, sent, 0.3*d.sag(at)))/sent)
	return r
}

func (d heading) pathMTU(at time.Time) row.Row {
	r := row.PathMTU{Attempt: d.attempt(at)}
	if r.OK() {
		r.MTUBytes, r.LocalMTUBytes, r.BlackHole = new(1500), new(1500), new(false)
	}
	return r
}
