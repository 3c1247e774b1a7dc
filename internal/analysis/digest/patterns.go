package digest

import (
	"math"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
)

// A pattern is claimed only if it is both sure and large enough to matter.
const (
	// FalseClaims is the most that chance alone may give one report of claiming any pattern.
	FalseClaims = 0.01
	// LeastDays is the fewest days that a pattern must span.
	LeastDays = 3
	// LeastSagPct is the smallest dip at an hour.
	LeastSagPct = 10.0
	// LeastLagPct is the smallest shortfall of a direction.
	LeastLagPct = 15.0
	// LeastLossPct is the smallest excess of one-way loss.
	LeastLossPct = 0.1

	// questionsOfPath counts what is asked of each path: 24 hours of 2 sorts of day in 2 directions, and a few more.
	questionsOfPath = 24*2*2 + 8
)

// sure reports whether daily values differ from zero beyond chance. Each day counts once,
// because the tests of one day move together and would overstate the evidence.
func sure(daily []float64, risk float64) bool {
	if len(daily) < LeastDays {
		return false
	}
	s := stats.Summarize(daily)
	return math.Abs(s.Mean) > s.SpreadOfMean().Margin(1-risk)
}

// logRatio treats a rate of zero, which a stalled test has, as one bit a second.
func logRatio(rate, other float64) float64 { return math.Log(max(rate, 1) / max(other, 1)) }

func shortfallPct(logRatio float64) float64 { return 100 * (1 - math.Exp(logRatio)) }

// dips gives, for each day, how the tests within reach of an hour compare with that day's median.
func dips(days []Day, zone *time.Location, hour, reach int) (daily []float64) {
	for _, day := range days {
		var near []float64
		for _, sample := range day.Samples {
			if apart := (sample.At.In(zone).Hour() - hour + 24) % 24; min(apart, 24-apart) <= reach {
				near = append(near, sample.Value)
			}
		}
		if len(near) > 0 && len(day.Samples) > 2*len(near) {
			daily = append(daily, logRatio(stats.Median(near), stats.Median(values(day.Samples))))
		}
	}
	return daily
}

// worstHour is the hour that surely dips the deepest, and its dip in percent. That is zero if none does.
func worstHour(days []Day, zone *time.Location, risk float64) (worst int, dipPct float64) {
	deepest := 0.0
	for hour := range 24 {
		around, alone := dips(days, zone, hour, 1), dips(days, zone, hour, 0)
		if !sure(around, risk) && !sure(alone, risk) {
			continue
		}
		if len(alone) < LeastDays {
			alone = around
		}
		if depth := stats.Median(around) + stats.Median(alone); depth < deepest {
			deepest, worst, dipPct = depth, hour, shortfallPct(stats.Median(alone))
		}
	}
	return worst, dipPct
}

// sags looks for a daily dip on workdays, and on the other days.
func (p *Path) sags(series *Series, zone *time.Location, risk float64) (found []Finding) {
	sorts := map[bool][]Day{}
	for _, day := range series.Days {
		sorts[day.Type == site.Workday] = append(sorts[day.Type == site.Workday], day)
	}
	for _, workdays := range []bool{true, false} {
		hour, dipPct := worstHour(sorts[workdays], zone, risk)
		if dipPct < LeastSagPct {
			continue
		}
		var usual []float64
		for _, day := range sorts[workdays] {
			usual = append(usual, stats.Median(values(day.Samples)))
		}
		others := stats.Summarize(dips(sorts[!workdays], zone, hour, 1))
		flat := others.Count >= LeastDays && shortfallPct(-math.Abs(others.Mean)-others.SpreadOfMean().Margin(0.95)) < LeastSagPct
		found = append(found, p.finding(Sag, series, dipPct, row.Figures{
			"workdays": workdays, "hour": hour, "dip_pct": dipPct, "days": len(dips(sorts[workdays], zone, hour, 1)),
			"usual": stats.Median(usual), "low": stats.Median(usual) * (1 - dipPct/100), "others_flat": flat,
		}))
	}
	return found
}

// lag compares a series with its opposite, in the hours in which both were tested.
func (p *Path) lag(series *Series, s *site.Site, risk float64) []Finding {
	opposite := p.Opposite(series)
	if opposite == nil {
		return nil
	}
	var ratios []Sample
	for _, sample := range series.Rates {
		i, _ := slices.BinarySearchFunc(opposite.Rates, sample.At.Add(-30*time.Minute), func(s Sample, at time.Time) int { return s.At.Compare(at) })
		if i < len(opposite.Rates) && opposite.Rates[i].At.Sub(sample.At) < 30*time.Minute {
			ratios = append(ratios, Sample{sample.At, logRatio(sample.Value, opposite.Rates[i].Value)})
		}
	}
	var daily []float64
	for _, day := range daysOf(s, ratios) {
		daily = append(daily, stats.Median(values(day.Samples)))
	}
	lagPct := shortfallPct(stats.Median(daily))
	// A link that is stated to be slower one way is no finding.
	stated := 0.0
	if slow, err := s.Direction(series.Direction); err == nil && slow.Capacity() > 0 {
		fast, _ := s.Direction(opposite.Direction)
		stated = logRatio(float64(slow.Capacity()), float64(fast.Capacity()))
	}
	if !sure(daily, risk) || lagPct < LeastLagPct || shortfallPct(stats.Median(daily)-stated) < LeastLagPct {
		return nil
	}
	return []Finding{p.finding(Lag, series, lagPct, row.Figures{
		"opposite": opposite.String(), "lag_pct": lagPct, "days": len(daily), "slow": series.Median(), "fast": opposite.Median(),
	})}
}

// lossOneWay compares a direction's daily loss with the other's.
func (p *Path) lossOneWay(direction row.Direction, risk float64) []Finding {
	own, other := p.OneWay[direction], p.OneWay[direction.Reverse()]
	var daily []float64
	for _, day := range own {
		if i := slices.IndexFunc(other, func(d OneWayDay) bool { return d.At.Equal(day.At) }); i >= 0 {
			daily = append(daily, day.LossPct-other[i].LossPct)
		}
	}
	if !sure(daily, risk) || stats.Median(daily) < LeastLossPct {
		return nil
	}
	return []Finding{p.finding(OneWayLoss, nil, own.Pooled().LossPct, row.Figures{
		"direction": direction.String(), "opposite": direction.Reverse().String(), "loss_pct": own.Pooled().LossPct, "opposite_pct": other.Pooled().LossPct, "days": len(daily),
	})}
}
