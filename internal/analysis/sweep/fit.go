package sweep

import "longhaul/internal/stats"

// leastFitted is one more than the curve's parameters.
const leastFitted = 4

// fit is a queue's curve, RTT = base + rise × rate / (limit − rate).
type fit struct{ baseMs, riseMs, limit, r2 float64 }

func (f fit) at(rate float64) float64 { return f.baseMs + f.riseMs*rate/(f.limit-rate) }

// fitOf is by least squares: for each limit the curve is a straight line, so only the limit is searched for.
func fitOf(g grid) (best fit, found bool) {
	if g = g.where(func(c *Cell) bool { return len(c.LoadedMs) > 0 }); len(g) < leastFitted {
		return fit{}, false
	}
	top := g.fastest().rate()
	x, y := make([]float64, len(g)), make([]float64, len(g))
	for headroom := 1e-4; headroom < 10; headroom *= 1.1 {
		f := fit{limit: top * (1 + headroom)}
		for i, c := range g {
			x[i], y[i] = c.rate()/(f.limit-c.rate()), stats.Median(c.LoadedMs)
		}
		f.baseMs, f.riseMs, f.r2 = line(x, y)
		if f.riseMs > 0 && f.baseMs > 0 && f.r2 > best.r2 {
			best, found = f, true
		}
	}
	return best, found
}

// line is NaN where x or y does not vary.
func line(x, y []float64) (intercept, slope, r2 float64) {
	meanX, meanY := stats.Mean(x), stats.Mean(y)
	var xx, xy, yy float64
	for i := range x {
		dx, dy := x[i]-meanX, y[i]-meanY
		xx, xy, yy = xx+dx*dx, xy+dx*dy, yy+dy*dy
	}
	return meanY - xy/xx*meanX, xy / xx, xy * xy / (xx * yy)
}
