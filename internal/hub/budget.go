package hub

import (
	"context"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/unit"
)

// BudgetLeft is what a path may still send in the local day that holds now,
// judged by the tests that have reached the store. It is negative once overspent.
func (h *Hub) BudgetLeft(ctx context.Context, path *site.Path, now time.Time) (unit.Size, error) {
	left := path.Budget
	start, next := h.Site().Day(now)
	for _, direction := range path.Directions() {
		filter := store.Filter{From: start, To: next, Direction: direction.Direction, Fields: []string{"link_bytes"}}
		err := store.Scan(ctx, h.Store, filter, func(test row.Throughput) error {
			if test.Trigger != row.Import {
				left -= unit.Size(*test.LinkBytes)
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return left, nil
}
