package incident

import (
	"fmt"
	"slices"
	"time"

	"longhaul/internal/row"
)

// Stage is what a notice says of its incident.
type Stage string

// An incident is told as opened once, as updated when it spreads or worsens, and as closed once.
const (
	Opened  Stage = "opened"
	Updated Stage = "updated"
	Closed  Stage = "closed"
)

// Notice is something to tell people. Its ID is never used again.
type Notice struct {
	ID    string
	Stage Stage
	Event row.Event
}

// told is what people know of an incident.
type told struct {
	Stage   Stage // Opened or Closed; empty until they have heard of it
	At      time.Time
	Notices int
	Places  int
	Trouble row.Trouble
}

func (m *Monitor) tell(i *Incident, now time.Time) {
	if i.Told.Stage == Closed || i.Told.Stage == "" && !i.open() {
		return
	}
	stage, due := m.stageDue(i, now)
	if !due || m.silenced(i, now) {
		return
	}
	i.Told = told{Stage: Opened, At: now, Notices: i.Told.Notices + 1, Places: len(placesOf(i.Episodes)), Trouble: i.lead().Trouble}
	if stage == Closed {
		i.Told.Stage = Closed
	}
	notice := Notice{ID: fmt.Sprintf("%s-%d", i.ID, i.Told.Notices), Stage: stage, Event: m.eventOf(i)}
	m.Notices, m.Unsaved = append(m.Notices, notice), true
}

func (m *Monitor) stageDue(i *Incident, now time.Time) (Stage, bool) {
	switch {
	case !i.open():
		return Closed, true
	case i.Told.Stage == "":
		// The wait lets the other paths of the same tick join the first notice.
		return Opened, now.Sub(i.Found) >= m.tick()/4 && slices.ContainsFunc(i.Episodes, func(e *Episode) bool { return m.current(e, now) })
	case rank(i.lead().Trouble) < rank(i.Told.Trouble):
		return Updated, true
	}
	return Updated, now.Sub(i.Told.At) >= 5*m.tick() && len(placesOf(i.Episodes)) > i.Told.Places
}

// current reports whether an episode is going on now. While a node's backlog
// is replayed its rows are old, and the next batch may end the episode.
func (m *Monitor) current(e *Episode, now time.Time) bool {
	if !e.open() || m.watch(e.Subject).evidence > 0 {
		return false
	}
	p := m.paths[e.Direction]
	return p == nil || e.Trouble == row.NoData || now.Sub(p.latest) <= m.patience() || now.Sub(e.incident.Found) > m.patience()
}

// silenced reports whether maintenance covers all that suffers.
func (m *Monitor) silenced(i *Incident, now time.Time) bool {
	return !slices.ContainsFunc(i.present(), func(e *Episode) bool { return !m.windows.Cover(e.scope(), now) })
}

// scope is the subject as events and maintenance windows are matched against it.
func (s Subject) scope() row.Direction {
	if s.Node != "" {
		return row.Direction{Src: s.Node}
	}
	return s.Direction
}
