package route

import (
	"time"

	"longhaul/internal/row"
	"longhaul/internal/stats"
)

// Cost has each figure before and after a change, or not at all.
type Cost struct {
	RTTMs   []float64 `json:"rtt_ms,omitempty"`
	LossPct []float64 `json:"loss_pct,omitempty"`
	Bps     []float64 `json:"bps,omitempty"`
}

const costBursts, costTests = 10, 3

// CostOf compares the idle pings on the two sides of an onset, and the first
// test after it with the scheduled ones of its profile before. Rows are in time order.
func CostOf(onset time.Time, pings []row.Latency, tests []row.Throughput) (cost Cost) {
	var before, after []row.Latency
	for _, burst := range pings {
		switch {
		case burst.Loaded || burst.RTTMedianMs == nil || burst.LossPct == nil:
		case burst.Time.Before(onset):
			before = append(latest(before, costBursts-1), burst)
		case len(after) < costBursts:
			after = append(after, burst)
		}
	}
	if len(before) > 0 && len(after) > 0 {
		rttBefore, lossBefore := levelOf(before)
		rttAfter, lossAfter := levelOf(after)
		cost.RTTMs, cost.LossPct = []float64{rttBefore, rttAfter}, []float64{lossBefore, lossAfter}
	}
	cost.Bps = ratesAround(onset, tests)
	return cost
}

func levelOf(pings []row.Latency) (rttMs, lossPct float64) {
	var rtts, losses []float64
	for _, burst := range pings {
		rtts, losses = append(rtts, *burst.RTTMedianMs), append(losses, *burst.LossPct)
	}
	return stats.Median(rtts), stats.Mean(losses)
}

func ratesAround(onset time.Time, tests []row.Throughput) []float64 {
	earlier := map[string][]float64{}
	for _, test := range tests {
		switch rates := earlier[test.Profile]; {
		case test.BPS == nil || test.Trigger != row.Schedule && test.Trigger != row.FollowUp:
		case test.Time.Before(onset):
			earlier[test.Profile] = append(latest(rates, costTests-1), *test.BPS)
		case len(rates) > 0:
			return []float64{stats.Median(rates), *test.BPS}
		}
	}
	return nil
}
