package synthetic

import (
	"slices"

	"longhaul/internal/analysis/incident"
	"longhaul/internal/analysis/sweep"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// AllRows is Rows, followed by what a hub would have made of them. Its own detectors do that, so nothing is told to them.
func (h History) AllRows(s *site.Site, each func([]row.Row) error) error {
	monitor := incident.New(s, incident.State{})
	var swept []row.Throughput
	if err := h.Rows(s, func(rows []row.Row) error {
		monitor.Observe(h.End, rows...)
		swept = append(swept, slices.DeleteFunc(row.Only[row.Throughput](rows), func(test row.Throughput) bool { return test.Trigger != row.Sweep })...)
		return each(rows)
	}); err != nil {
		return err
	}
	return each(append(sweep.Replay(swept).Rows(), monitor.Pass(h.End)...))
}
