package report

import (
	"context"
	"slices"

	"longhaul/internal/report/document"
	"longhaul/internal/row"
)

func (w *writer) hosts(ctx context.Context) ([]document.Block, error) {
	changes := slices.DeleteFunc(w.reader.eventsIn(w.Period, w.Paths...), func(e row.Event) bool { return e.Kind != row.TuningChange })
	return append([]document.Block{w.part("hosts")}, w.eventTable("tuning_events", changes)...), nil
}
