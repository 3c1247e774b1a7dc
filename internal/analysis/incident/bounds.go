package incident

import (
	"math"

	"longhaul/internal/analysis/normal"
	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// What counts as abnormal. A rate's margin is half of the 30 % drop that must be found, as a logarithm.
const (
	rateMargin     = 0.15
	delayMargin    = 0.25
	leastDelayMs   = 10
	leastLossPct   = 1
	lopsidedFactor = 2
)

// boundOf widens the margins for a series that scatters much at this hour.
func boundOf(metric row.Metric, n normal.Normal) float64 {
	switch metric {
	case row.MetricRate:
		return n.Level * math.Exp(-max(rateMargin, 1.3*n.Scatter))
	case row.MetricRTT:
		return n.Level + max(leastDelayMs, n.Level*max(delayMargin, 3*n.Scatter))
	default:
		return 2*n.Level + leastLossPct
	}
}

// objective is zero where the path states none, and where it is known to be out of
// reach: for a profile that is paced below it, or a series that has missed it for days.
func (m *Monitor) objective(p *path, s *series) float64 {
	var missed bool
	stated := float64(p.Objectives.Loss)
	switch s.metric {
	case row.MetricRate:
		paced := float64(m.site.Profiles[s.profile].Rate)
		stated = float64(p.Objectives.Throughput)
		missed = paced > 0 && paced <= stated || s.typical > 0 && s.typical < stated
	case row.MetricRTT:
		stated = unit.Milliseconds(p.Objectives.RTT.Std())
		fallthrough
	default:
		missed = s.typical > stated
	}
	if missed {
		return 0
	}
	return stated
}
