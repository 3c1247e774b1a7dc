package routes

import (
	"context"
	"maps"
	"slices"
	"time"

	"longhaul/internal/analysis/route"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// picture is what has been written of a direction, so that it can be taken back.
type picture struct {
	Nodes, Edges []int64
	Findings     route.Open
}

// draw writes the route numbers, hop tables and findings of the directions that have been traced.
func (r *routes) draw(ctx context.Context) error {
	r.lock.Lock()
	undrawn, rows := r.undrawn, r.states
	r.undrawn, r.states = map[row.Direction]bool{}, nil
	r.lock.Unlock()

	s, drawn := r.hub.Site(), map[string]picture{}
	for named := range undrawn {
		direction, err := s.Direction(named)
		if err != nil {
			continue
		}
		// Whether the directions differ is a finding of the way out, so a new way back bears on it.
		for _, d := range []site.Direction{direction, direction.Path.Out()} {
			if _, done := drawn[d.String()]; done {
				continue
			}
			p, own, err := r.drawOne(ctx, s, d)
			if err != nil {
				return err // its next trace draws it again
			}
			drawn[d.String()], rows = p, append(rows, own...)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	if err := r.hub.Record(ctx, rows...); err != nil {
		return err
	}
	return r.pictures.PutAll(drawn)
}

func (r *routes) drawOne(ctx context.Context, s *site.Site, direction site.Direction) (picture, []row.Row, error) {
	last, _, err := r.pictures.Get(direction.String())
	if err != nil {
		return last, nil, err
	}
	view, err := r.view(ctx, s, direction)
	if err != nil || len(view.Flows) == 0 {
		return last, nil, err
	}
	nodes, edges := view.Picture()
	now := picture{Nodes: slotsOf(nodes), Edges: slotsOf(edges), Findings: route.Open{}}
	for _, gone := range vacated(last.Nodes, now.Nodes) {
		nodes = append(nodes, row.HopNode{Stamp: gone, Direction: direction.Direction})
	}
	for _, gone := range vacated(last.Edges, now.Edges) {
		edges = append(edges, row.HopEdge{Stamp: gone, Direction: direction.Direction})
	}
	maps.Copy(now.Findings, last.Findings)
	events := now.Findings.Update(direction.Direction, time.Now(), view.Findings())
	return now, slices.Concat(row.Rows(nodes), row.Rows(edges), row.Rows(events)), nil
}

func slotsOf[T row.Row](rows []T) (slots []int64) {
	for _, r := range rows {
		slots = append(slots, r.At().UnixNano())
	}
	return slots
}

func vacated(last, now []int64) (gone []row.Stamp) {
	for _, slot := range last {
		if !slices.Contains(now, slot) {
			gone = append(gone, row.Stamp{Time: time.Unix(0, slot)})
		}
	}
	return gone
}

func (r *routes) view(ctx context.Context, s *site.Site, direction site.Direction) (view route.View, err error) {
	own, err := r.load(direction.Direction)
	if err != nil {
		return view, err
	}
	opposite, err := r.load(direction.Reverse())
	if err != nil {
		return view, err
	}
	// A hop's round trip comes home by the other direction, so a change in either starts the history anew.
	reach := own.Seen.Add(-route.HistoryTraces * max(direction.Path.Schedule.Trace.Std(), s.Schedule.Tick.Std()))
	history, err := store.Select[row.Route](ctx, r.hub.Store, store.Filter{
		From:      slices.MaxFunc([]time.Time{reach, own.Since, opposite.Since}, time.Time.Compare),
		Direction: direction.Direction, Trigger: row.Schedule, Last: route.HistoryTraces,
	})
	view = route.View{Direction: direction, Flows: own.Book.Flows.Traces(), Opposite: opposite.Book.Flows.Traces()}
	for _, trace := range history {
		if trace.OK() && !own.Book.Differs(0, trace.HopList) {
			view.History = append(view.History, trace.HopList)
		}
	}
	view.Places = r.names.places(ctx, s, direction.Path, view.Addresses())
	return view, err
}
