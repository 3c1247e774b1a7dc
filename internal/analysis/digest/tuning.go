package digest

import (
	"math"
	"slices"

	"longhaul/internal/analysis/compare"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// LeastEffectPct is how far from nothing the whole interval of a tuning change's effect must lie.
const LeastEffectPct = 10.0

// tuningEffects compares up to a week either side of each change, short of the changes next to it.
// Of each change it gives the series that moved the most.
func (p *Path) tuningEffects(s *site.Site) (found []Finding) {
	changes := p.EventsOf(row.TuningChange)
	for i, change := range changes {
		around := Span{change.Time.Add(-7 * unit.Day), change.Time.Add(7 * unit.Day)}
		if i > 0 {
			around = around.Within(Span{changes[i-1].Time, around.To})
		}
		if i+1 < len(changes) {
			around = around.Within(Span{around.From, changes[i+1].Time})
		}
		var effects []Finding
		for _, series := range p.Series {
			result := compare.Compare(s, "", series.side(Span{around.From, change.Time}), series.side(Span{change.Time, around.To}))
			if d := result.Difference; series.Routine() && d != nil && (d.LowPct > LeastEffectPct || d.HighPct < -LeastEffectPct) {
				effect := p.finding(TuningEffect, series, math.Abs(logRatio(result.Second.BPS, result.First.BPS)), row.Figures{
					"node": change.Node, "at": change.Time.Unix(), "before": result.First.BPS, "after": result.Second.BPS,
				})
				effect.Event = &change
				effects = append(effects, effect)
			}
		}
		Rank(effects)
		found = slices.Concat(found, effects[:min(len(effects), 1)])
	}
	return found
}

func (s *Series) side(span Span) (side compare.Side) {
	for _, rate := range s.Rates {
		if span.Holds(rate.At) {
			side.Samples = append(side.Samples, compare.Sample{Time: rate.At, BPS: rate.Value})
		}
	}
	return side
}
