package turn

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/home"
	"longhaul/internal/row"
)

// placeKept outlasts the time between two tries from the far side of the world.
const placeKept = 2500 * time.Millisecond

// queue says which triggers a node has lately refused, as the times of empty files.
// It only orders tests, so where it cannot be written they still never overlap.
type queue struct {
	home home.Home
	node string
}

func (q queue) place(trigger row.Trigger) (file string, exists bool) {
	return q.home.Node("waiting", q.node, string(trigger)), q.home.State != "" && slices.Contains(api.Urgency, trigger)
}

func (q queue) join(trigger row.Trigger) {
	if file, exists := q.place(trigger); exists {
		_ = os.MkdirAll(filepath.Dir(file), 0o700)
		_ = os.WriteFile(file, nil, 0o600)
	}
}

func (q queue) leave(trigger row.Trigger) {
	if file, exists := q.place(trigger); exists {
		_ = os.Remove(file)
	}
}

func (q queue) hasMoreUrgentThan(trigger row.Trigger) bool {
	return slices.ContainsFunc(api.Urgency, func(other row.Trigger) bool {
		file, exists := q.place(other)
		if !exists || !api.Precedes(other, trigger) {
			return false
		}
		info, err := os.Stat(file)
		return err == nil && time.Since(info.ModTime()).Abs() < placeKept
	})
}
