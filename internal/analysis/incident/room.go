package incident

import (
	"math"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
)

// ofRoom reports whether the stack itself lacks room. No path explains that, so it is an incident of its own.
func (s Subject) ofRoom() bool { return s.Trouble == row.BufferFull || s.Trouble == row.DiskFilling }

// drained is the most rows in a buffer whose backlog is gone.
const drained = 1000

func (m *Monitor) observeCut(cut row.BufferCut) {
	subject := Subject{Trouble: row.BufferFull, Node: cut.Node}
	switch w := m.watch(subject); {
	case !cut.Time.After(w.judged):
	case w.episode == nil:
		m.open(&Episode{Subject: subject, Onset: cut.Time, Level: float64(cut.Bytes)}, cut.Time)
	default:
		w.episode.Level += float64(cut.Bytes)
		w.episode.touch()
		m.decide(subject, w.episode, cut.Time)
	}
}

// observeBuffer holds the episode open until people can have heard of it, since a cut arrives with the end of its backlog.
func (m *Monitor) observeBuffer(buffer row.Buffer, now time.Time) {
	w := m.watches[Subject{Trouble: row.BufferFull, Node: buffer.Node}]
	if w == nil || w.episode == nil || w.episode.incident == nil {
		return
	}
	if buffer.Size <= drained && buffer.Time.After(w.judged) && now.Sub(w.episode.incident.Found) > m.patience() {
		m.close(w.episode, buffer.Time, buffer.Time, recovered)
	}
}

// The hub's disk is in trouble with less time or room than this, and well again with twice as much.
const (
	leastDays = 30
	leastFree = float64(unit.GiB)
)

// DiskSpan is how far back the rows of the hub's disk bear on its forecast.
const DiskSpan = 7 * 24 * time.Hour

func (m *Monitor) observeDisk(disk row.HubDisk, now time.Time) {
	if len(m.disk) == 0 || disk.Time.Sub(m.disk[len(m.disk)-1].Time).Abs() >= time.Hour {
		m.disk = slices.DeleteFunc(append(m.disk, disk), func(old row.HubDisk) bool {
			return disk.Time.Sub(old.Time) > DiskSpan || old.Time.After(disk.Time)
		})
	}
	subject := Subject{Trouble: row.DiskFilling, Node: "hub"}
	w := m.watch(subject)
	if !disk.Time.After(w.judged) || now.Sub(disk.Time) > time.Hour {
		return
	}
	free, daily := float64(disk.Free), dailyUse(m.disk)
	switch e, needed := w.episode, max(leastFree, leastDays*daily); {
	case e == nil && free < needed:
		m.open(&Episode{Subject: subject, Onset: disk.Time, Level: free, Normal: daily}, disk.Time)
	case e == nil:
	case free >= 2*needed:
		m.close(e, disk.Time, disk.Time, recovered)
	case math.Abs(free-e.Level) > e.Level/4:
		e.Level, e.Normal = free, daily
		e.touch()
	}
}

// dailyUse is the bytes that a day takes, from hourly rows; zero with less than a day of them.
// As a median over many stretches, it is moved by neither one large file nor InfluxDB's compactions.
func dailyUse(hourly []row.HubDisk) float64 {
	if len(hourly) < 24 {
		return 0
	}
	stretch := min(len(hourly)/4, 24)
	var rates []float64
	for i, end := range hourly[stretch:] {
		rates = append(rates, float64(hourly[i].Free-end.Free)/end.Time.Sub(hourly[i].Time).Hours()*24)
	}
	return max(0, stats.Median(rates))
}

// daysLeft is zero where the disk has no forecast.
func (e *Episode) daysLeft() float64 {
	if e.Trouble != row.DiskFilling || e.Normal == 0 {
		return 0
	}
	return math.Ceil(e.Level / e.Normal)
}
