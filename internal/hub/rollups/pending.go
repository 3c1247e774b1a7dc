package rollups

import (
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"longhaul/internal/hub"
)

// pending is the hours whose rollups are out of date, counted in UTC from the epoch.
// Only a new hour costs a write to disk; further rows raise its version in memory.
type pending struct {
	table    hub.Table[int64]
	lock     sync.Mutex
	versions map[int64]int
}

func openPending(h *hub.Hub) (*pending, error) {
	table, err := hub.OpenTable[int64](h, "rollups_pending")
	if err != nil {
		return nil, err
	}
	stored, err := table.All("")
	p := &pending{table: table, versions: map[int64]int{}}
	for _, hour := range stored {
		p.versions[hour] = 1
	}
	return p, err
}

func hourOf(t time.Time) int64     { return t.Truncate(time.Hour).Unix() / 3600 }
func startOf(hour int64) time.Time { return time.Unix(hour*3600, 0) }
func keyOf(hour int64) string      { return strconv.FormatInt(hour, 10) }

func (p *pending) mark(hours []int64) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	added := map[string]int64{}
	for _, hour := range hours {
		if p.versions[hour] == 0 {
			added[keyOf(hour)] = hour
		}
	}
	if err := p.table.PutAll(added); err != nil {
		return err
	}
	for _, hour := range hours {
		p.versions[hour]++
	}
	return nil
}

// span is neighbouring hours, with the versions that they had when it was taken.
type span struct {
	first, last int64
	versions    map[int64]int
}

// bridged is the longest gap within a span. Reading a few hours too many costs less than asking for each alone.
const bridged = 6

// newest gives the pending hours as spans, newest first, up to a number of them.
func (p *pending) newest(most int) []span {
	p.lock.Lock()
	defer p.lock.Unlock()
	var spans []span
	for _, hour := range slices.Backward(slices.Sorted(maps.Keys(p.versions))) {
		if n := len(spans); n == 0 || spans[n-1].first-hour > bridged || spans[n-1].last-hour >= int64(longestSpan.Hours()) {
			if n == most {
				break
			}
			spans = append(spans, span{last: hour, versions: map[int64]int{}})
		}
		open := &spans[len(spans)-1]
		open.first, open.versions[hour] = hour, p.versions[hour]
	}
	return spans
}

// done leaves pending an hour that got rows while it was being redone.
func (p *pending) done(s span) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	var keys []string
	for hour, version := range s.versions {
		if p.versions[hour] == version {
			delete(p.versions, hour)
			keys = append(keys, keyOf(hour))
		}
	}
	return p.table.Delete(keys...)
}
