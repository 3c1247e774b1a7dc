package incident

import (
	"fmt"
	"math"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/stats"
)

// Subject is one way in which one direction or node can be in trouble.
type Subject struct {
	Trouble   row.Trouble
	Direction row.Direction
	Node      string // where there is no direction
	Profile   string
	Probe     string // the measurement that has no data, unless the whole node is silent
}

func (s Subject) key() string { return fmt.Sprint(s) }

// Episode is one subject's time in trouble.
type Episode struct {
	Subject
	Onset, End time.Time
	// Level is what is measured. Normal and Bound are what it was judged against, on Basis.
	Level, Normal, Bound float64
	Basis                row.Basis
	// Failure is why a probe has no data, if it says.
	Failure row.Outcome
	// Blur is how far the true onset may be from Onset.
	Blur   time.Duration
	Ending ending

	incident *Incident
}

func (e *Episode) open() bool { return e.Ending == "" }

// ending is why an episode is over. Each is the end of a phrase's key.
type ending string

const (
	recovered ending = "recovered"
	accepted  ending = "accepted"
	explained ending = "explained"
	unwatched ending = "unwatched"
)

// rule is the evidence that opens and that closes an episode, in readings that leave no doubt.
type rule struct{ open, close float64 }

var rules = map[row.Trouble]rule{
	row.Down:     {open: 3, close: 3},
	row.Lossy:    {open: 5, close: 2},
	row.Delayed:  {open: 10, close: 10},
	row.Slow:     {open: 3.1, close: 2.2},
	row.Lopsided: {open: 3.1, close: 2.2},
	row.MTUDrop:  {open: 1, close: 1},
}

// acceptAfter is how long a new level lasts before it is the normal one.
const acceptAfter = 7 * 24 * time.Hour

// watch sums the evidence against the present state (CUSUM), so that one stray
// reading neither opens an episode nor closes it.
type watch struct {
	episode  *Episode
	evidence float64
	since    time.Time // when the evidence began to mount
	values   []float64
	judged   time.Time
}

func (m *Monitor) watch(subject Subject) *watch {
	if m.watches[subject] == nil {
		m.watches[subject] = &watch{judged: m.Decided[subject.key()]}
	}
	return m.watches[subject]
}

// reading is one measurement, judged.
type reading struct {
	at    time.Time
	value float64
	// score runs from -1, plainly well, to 1, plainly in trouble.
	score float64
	expectation
	blur   time.Duration
	series *series // whose history is forgotten if the level is accepted
}

func scoreOf(trouble bool) float64 {
	if trouble {
		return 1
	}
	return -1
}

func (m *Monitor) judge(subject Subject, r reading) {
	w := m.watch(subject)
	if !r.at.After(w.judged) {
		return
	}
	w.judged = r.at
	score := min(max(r.score, -1), 1)
	if w.episode != nil {
		m.judgeOpen(w, r, score)
		return
	}
	if w.evidence == 0 {
		w.values = w.values[:0]
	}
	w.values = append(w.values, r.value)
	if w.add(r.at, score) >= rules[subject.Trouble].open {
		m.open(&Episode{
			Subject: subject, Onset: w.since, Blur: r.blur,
			Level: levelOf(subject.Trouble, w.values), Normal: r.Level, Bound: r.bound, Basis: r.basis,
		}, r.at)
	}
}

func (m *Monitor) judgeOpen(w *watch, r reading, score float64) {
	e := w.episode
	over := w.add(r.at, -score) >= rules[e.Trouble].close
	switch {
	case over && e.Basis != row.FromHistory && r.basis == row.FromHistory && e.stillBeyond(r):
		m.close(e, w.since, r.at, explained)
	case over:
		m.close(e, w.since, r.at, recovered)
	case e.Trouble != row.Down && r.at.Sub(e.Onset) >= acceptAfter:
		m.close(e, r.at, r.at, accepted)
		if r.series != nil {
			m.beginEra(r.series, e.Onset)
		}
	default:
		w.restate(r.value)
	}
}

// stillBeyond reports whether the level is as it was, and only the yardstick has changed.
func (e *Episode) stillBeyond(r reading) bool {
	if e.Trouble == row.Slow || e.Trouble == row.Lopsided {
		return r.value < e.Bound
	}
	return r.Level > e.Bound
}

func (w *watch) add(at time.Time, score float64) float64 {
	if w.evidence == 0 {
		w.since = at
	}
	w.evidence = max(0, w.evidence+score)
	return w.evidence
}

// restate updates an open episode's level when a dozen readings have left it well behind.
func (w *watch) restate(value float64) {
	if w.values = append(w.values, value); len(w.values) < 12 || w.evidence > 0 {
		return
	}
	e := w.episode
	if level := levelOf(e.Trouble, w.values); math.Abs(level-e.Level) > e.Level/4 {
		e.Level = level
		e.touch()
	}
	w.values = w.values[:0]
}

func levelOf(trouble row.Trouble, values []float64) float64 {
	if trouble == row.Lossy {
		return stats.Mean(values)
	}
	return stats.Median(values)
}

func (m *Monitor) open(e *Episode, decided time.Time) {
	m.opened = append(m.opened, e)
	m.decide(e.Subject, e, decided)
}

func (m *Monitor) close(e *Episode, end, decided time.Time, why ending) {
	e.End, e.Ending = later(e.Onset, end), why
	e.touch()
	m.decide(e.Subject, nil, decided)
}

func (m *Monitor) decide(subject Subject, open *Episode, at time.Time) {
	*m.watch(subject) = watch{episode: open, judged: at}
	m.Decided[subject.key()], m.Unsaved = at, true
}

func (e *Episode) touch() {
	if e.incident != nil {
		e.incident.changed = true
	}
}

// standing is the expectation to judge by. An open episode keeps its own through hours that have none.
func (m *Monitor) standing(subject Subject, s *series) expectation {
	expected := s.expectation
	if e := m.watch(subject).episode; e != nil && expected.basis == row.NoBasis {
		expected.Level, expected.bound, expected.basis = e.Normal, e.Bound, e.Basis
	}
	return expected
}
