// Package activity remembers when this machine's nodes were in a throughput
// test, at either end, so that other probes can tell load of our own making.
//
// A test is an empty file: its name is the start, and its modification time the end.
package activity

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"longhaul/internal/home"
)

const (
	// A running test keeps its end this far ahead, so that a killed one ends by itself.
	lead = 3 * time.Second
	// drain is the time that a path's queues get to empty after a test.
	drain = 500 * time.Millisecond
	kept  = 30 * time.Minute
)

// Begin notes that a node is in a test until end is called or this process dies.
// A test goes on where it cannot be noted, and with no home nothing is written.
func Begin(h home.Home, node string) (end func()) {
	if h.State == "" {
		return func() {}
	}
	forget(h, node)
	file := h.Node("activity", node, strconv.FormatInt(time.Now().UnixNano(), 10))
	endIn := func(length time.Duration) { _ = os.Chtimes(file, time.Time{}, time.Now().Add(length)) }
	_ = os.MkdirAll(filepath.Dir(file), 0o700) // the write reports it
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		slog.Warn("pings during this test will not be marked", "error", err)
	}
	endIn(lead)
	ended := make(chan struct{})
	go func() {
		for beat := time.Tick(lead / 3); ; {
			select {
			case <-beat:
				endIn(lead)
			case <-ended:
				return
			}
		}
	}()
	return func() {
		ended <- struct{}{}
		endIn(drain)
	}
}

type span struct{ from, to time.Time }

// Tests are one node's tests of the last half hour.
type Tests []span

// Of reads a node's tests. Read them after the span that is to be asked about has ended.
func Of(h home.Home, node string) Tests {
	if h.State == "" {
		return nil
	}
	entries, _ := os.ReadDir(h.Node("activity", node)) // no folder, no tests
	var tests Tests
	for _, entry := range entries {
		began, nameErr := strconv.ParseInt(entry.Name(), 10, 64)
		if info, err := entry.Info(); err == nil && nameErr == nil {
			tests = append(tests, span{from: time.Unix(0, began), to: info.ModTime()})
		}
	}
	return tests
}

// Overlap reports whether a test was loading the node at any time between from and to.
func (t Tests) Overlap(from, to time.Time) bool {
	return slices.ContainsFunc(t, func(test span) bool { return !test.from.After(to) && !test.to.Before(from) })
}

func forget(h home.Home, node string) {
	for _, test := range Of(h, node) {
		if time.Since(test.to) > kept {
			_ = os.Remove(h.Node("activity", node, strconv.FormatInt(test.from.UnixNano(), 10))) // the next test tries again
		}
	}
}
