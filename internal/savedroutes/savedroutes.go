// Package savedroutes runs the route detector on files.
package savedroutes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"longhaul/internal/analysis/route"
	"longhaul/internal/input"
	"longhaul/internal/row"
	"longhaul/probes/mtr"
	"longhaul/probes/trace"
)

const maxFileBytes = 64 << 20

// Saved is one trace in a file.
type Saved struct {
	File string
	// Target is empty where the file does not say.
	Target string
	Hops   row.Hops
}

// Read gives the traces of all the files that it can read, and names the others with their causes.
func Read(files []string) (traces []Saved, unread error) {
	for _, file := range files {
		text, err := input.ReadFile(file, maxFileBytes)
		if err == nil {
			var own []Saved
			if own, err = parse(file, text); err != nil {
				err = fmt.Errorf("%s: %w", file, err)
			}
			traces = append(traces, own...)
		}
		unread = errors.Join(unread, err)
	}
	return traces, unread
}

func parse(file string, text []byte) (saved []Saved, err error) {
	if mtr.Recognise(text) {
		reports, err := mtr.Parse(text)
		for _, report := range reports {
			saved = append(saved, Saved{file, report.Target, report.Hops})
		}
		return saved, err
	}
	traces, err := trace.Parse(text)
	for _, t := range traces {
		one := Saved{File: file, Hops: t.Route(row.Attempt{}).HopList}
		if t.Target.IsValid() {
			one.Target = t.Target.String()
		}
		saved = append(saved, one)
	}
	return saved, err
}

// Change is a line of the output.
type Change struct {
	File string `json:"file"`
	// Index counts all the traces given, from 0, for files that hold several.
	Index  int    `json:"trace"`
	Target string `json:"target,omitempty"`
	route.Flap
}

// Changes judges each target's traces apart. One with no target goes with its neighbours.
func Changes(traces []Saved) (changes []Change, remarks []string) {
	target := ""
	if first := slices.IndexFunc(traces, func(s Saved) bool { return s.Target != "" }); first >= 0 {
		target = traces[first].Target
	}
	var targets []string
	indexes, hops := map[string][]int{}, map[string][]row.Hops{}
	for i, saved := range traces {
		if target = cmp.Or(saved.Target, target); indexes[target] == nil {
			targets = append(targets, target)
		}
		indexes[target], hops[target] = append(indexes[target], i), append(hops[target], saved.Hops)
	}
	for _, target := range targets {
		for _, flap := range route.Flaps(route.Detect(hops[target])) {
			index := indexes[target][flap.Trace]
			changes = append(changes, Change{traces[index].File, index, target, flap})
		}
		if route.Unconfirmed(hops[target]) {
			last := traces[slices.Max(indexes[target])]
			remarks = append(remarks, last.File+" has a hop that no earlier trace has; one more trace would help tell a change from load balancing")
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return a.Index - b.Index })
	return changes, append(remarks, fmt.Sprintf("traces: %d; targets: %d; changes: %d", len(traces), len(targets), len(changes)))
}
