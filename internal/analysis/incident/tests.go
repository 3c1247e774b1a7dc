package incident

import (
	"math"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

func (m *Monitor) observeTest(p *path, r row.Throughput, now time.Time) {
	profile := m.site.Profiles[r.Profile]
	if profile == nil {
		return
	}
	switch {
	case r.OK():
		p.tested = later(p.tested, r.Time)
	case r.Status == row.Unreachable && r.Time.After(p.tested):
		p.tested = time.Time{}
		m.setPingless(p, false)
	}
	if !r.OK() || r.BPS == nil {
		r.BPS = nil
	} else {
		r.BPS = new(max(*r.BPS, 1)) // rates are compared as ratios
	}
	s := m.seriesOf(seriesKey{r.Direction, row.MetricRate, r.Profile})
	m.followProfile(s, *profile, now)
	if !m.take(s, r.Time, r.BPS) || r.Time.Before(m.Eras[s.String()].From) {
		return
	}
	every := p.Schedule.Throughput.Std()
	m.judgeSlow(s, every)
	m.judgeLopsided(s, every)
	level := s.value
	if s.Learnt() && s.typical > 0 {
		level *= s.typical / s.Level // the daily cycle is no shift
	}
	m.seekShift(s, level, every)
}

// followProfile starts a new history when a profile is edited. A change of a host's
// settings does not, because a drop that it causes should be an incident.
func (m *Monitor) followProfile(s *series, profile site.Profile, now time.Time) {
	era, known := m.Eras[s.String()]
	if known && era.Profile == profile {
		return
	}
	era.Profile = profile
	m.Eras[s.String()], m.Unsaved = era, true
	if !known {
		return
	}
	m.beginEra(s, now)
	if e := m.watch(Subject{Trouble: row.Slow, Direction: s.Direction, Profile: s.profile}).episode; e != nil {
		m.close(e, now, now, unwatched)
	}
}

func (m *Monitor) judgeSlow(s *series, every time.Duration) {
	subject := Subject{Trouble: row.Slow, Direction: s.Direction, Profile: s.profile}
	expected := m.standing(subject, s)
	if expected.bound == 0 {
		return
	}
	margin := rateMargin
	if expected.basis == row.FromHistory {
		margin = math.Log(expected.Level / expected.bound)
	}
	m.judge(subject, reading{
		at: s.latest, value: s.value, score: math.Log(expected.bound/s.value) / margin, expectation: expected, blur: 2 * every, series: s,
	})
}

// judgeLopsided compares a test with the latest one the other way, allowing for
// whatever difference the stated capacities or the two histories explain.
func (m *Monitor) judgeLopsided(s *series, every time.Duration) {
	other := m.series[seriesKey{s.Reverse(), s.metric, s.profile}]
	if other == nil || s.latest.Sub(other.valued) > 2*every {
		return
	}
	direction, _ := m.site.Direction(s.Direction) // the series of a removed path are gone
	reverse, _ := m.site.Direction(other.Direction)
	share, weight := 1.0, 1.0
	expected := expectation{basis: row.FromHistory}
	if s.Learnt() && other.Learnt() {
		share = min(share, s.Level/other.Level)
	} else {
		// It must outlast a working day, or it may be one direction's daily sag.
		expected.basis, weight = row.NoBasis, 0.27
	}
	if s.typical > 0 && other.typical > 0 {
		share = min(share, s.typical/other.typical)
	}
	if direction.Capacity() != 0 && reverse.Capacity() != 0 {
		share = min(share, float64(direction.Capacity())/float64(reverse.Capacity()))
	}
	expected.Level, expected.bound = other.value, other.value*share/lopsidedFactor
	m.judge(Subject{Trouble: row.Lopsided, Direction: s.Direction, Profile: s.profile}, reading{
		at: s.latest, value: s.value, score: min(math.Log(expected.bound/s.value)/rateMargin, 1) * weight,
		expectation: expected, blur: 2 * every, series: other,
	})
}

// observeMTU compares a search with the last that was no drop.
func (m *Monitor) observeMTU(p *path, r row.PathMTU) {
	if !r.OK() || r.MTUBytes == nil {
		return
	}
	subject, mtu := Subject{Trouble: row.MTUDrop, Direction: r.Direction}, float64(*r.MTUBytes)
	w, usual := m.watch(subject), &p.mtu[p.side(r.Direction)]
	if w.episode != nil {
		*usual = w.episode.Normal
	}
	score := scoreOf(mtu < *usual)
	if score > 0 && r.BlackHole != nil && *r.BlackHole {
		score /= 2 // silence can also be loss, so it takes two searches
	}
	judged := reading{at: r.Time, value: mtu, score: score, blur: p.Schedule.MTU.Std()}
	judged.Level, judged.bound, judged.basis = *usual, *usual, row.FromHistory
	if m.judge(subject, judged); w.episode == nil && w.evidence == 0 && !r.Time.Before(w.judged) {
		*usual = mtu
	}
}
