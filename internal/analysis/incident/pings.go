package incident

import (
	"cmp"
	"math"
	"time"

	"longhaul/internal/row"
)

// unstatedLossPct is the bound on loss with neither history nor an objective.
const unstatedLossPct = 2

func (m *Monitor) observePings(p *path, r row.Latency) {
	if r.OK() {
		p.unanswered = time.Time{}
		m.setPingless(p, false)
	}
	if r.Loaded || !r.OK() && r.Status != row.Unreachable {
		return
	}
	delay := m.seriesOf(seriesKey{Direction: r.Direction, metric: row.MetricRTT})
	loss := m.seriesOf(seriesKey{Direction: r.Direction, metric: row.MetricLoss})
	if !r.OK() {
		r.RTTMedianMs, r.LossPct = nil, nil // an outage is not loss
	}
	m.judgeDown(p, r)
	if m.take(delay, r.Time, r.RTTMedianMs) {
		m.judgeDelay(delay)
		m.seekShift(delay, delay.value, m.tick())
	}
	if m.take(loss, r.Time, r.LossPct) {
		m.judgeLoss(loss, *cmp.Or(r.Sent, &m.site.Schedule.Pings))
		m.seekShift(loss, loss.value, m.tick())
	}
}

// judgeDown spares a far end that drops pings but passes tests.
func (m *Monitor) judgeDown(p *path, r row.Latency) {
	switch {
	case r.OK():
	case p.unanswered.IsZero():
		p.unanswered = r.Time
	case p.tested.After(p.unanswered) && p.tested.Before(r.Time):
		m.setPingless(p, true)
	}
	down := !r.OK() && !m.Pingless[p.Out().String()]
	m.judge(Subject{Trouble: row.Down, Direction: r.Direction}, reading{at: r.Time, score: scoreOf(down), blur: 3 * m.tick()})
}

func (m *Monitor) setPingless(p *path, pingless bool) {
	if key := p.Out().String(); m.Pingless[key] != pingless {
		m.Pingless[key], m.Unsaved = pingless, true
	}
}

func (m *Monitor) judgeDelay(s *series) {
	subject := Subject{Trouble: row.Delayed, Direction: s.Direction}
	if expected := m.standing(subject, s); expected.bound > 0 {
		m.judge(subject, reading{
			at: s.latest, value: s.value, score: scoreOf(s.value > expected.bound), expectation: expected, blur: 3 * m.tick(), series: s,
		})
	}
}

// judgeLoss weighs twice the bound against half of it, by the Poisson likelihood of the
// pings lost. So heavy loss is found in five ticks, and slight loss once it has lasted.
func (m *Monitor) judgeLoss(s *series, sent int) {
	const (
		undoubted    = 2.5 // log-likelihood
		leastHealing = 0.02
	)
	subject := Subject{Trouble: row.Lossy, Direction: s.Direction}
	expected := m.standing(subject, s)
	expected.bound = cmp.Or(expected.bound, 2*s.typical+unstatedLossPct)
	lost, allowed := s.value/100*float64(sent), expected.bound/100*float64(sent)
	score := (lost*math.Log(4) - 1.5*allowed) / undoubted
	if lost == 0 {
		score = min(score, -leastHealing) // or a strict objective would take days to be met again
	}
	m.judge(subject, reading{at: s.latest, value: s.value, score: score, expectation: expected, blur: 10 * m.tick(), series: s})
}
