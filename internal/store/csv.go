package store

import (
	"context"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"time"

	"longhaul/internal/sheet"
)

// WriteCSV streams an answer under a header, and under a new one wherever the columns change.
func (s *Store) WriteCSV(ctx context.Context, query string, out io.Writer) error {
	table := csv.NewWriter(out)
	var header []string
	err := s.Stream(ctx, query, func(series Series) error {
		columns, cells := []string{"name"}, []string{sheet.Cell(series.Name)}
		for _, tag := range slices.Sorted(maps.Keys(series.Tags)) {
			if !slices.Contains(series.Columns, tag) {
				columns, cells = append(columns, tag), append(cells, sheet.Cell(series.Tags[tag]))
			}
		}
		if slices.Contains(series.Columns, "name") {
			columns[0] = "measurement"
		}
		lead := len(cells)
		if columns = append(columns, series.Columns...); !slices.Equal(columns, header) {
			header = columns
			_ = table.Write(header) // table.Error reports it
		}
		for _, values := range series.Values {
			cells = cells[:lead]
			for i, value := range values {
				if epoch, whole := value.(int64); whole && series.Columns[i] == "time" {
					value = time.Unix(0, epoch).UTC()
				}
				cells = append(cells, sheet.Cell(value))
			}
			_ = table.Write(cells)
		}
		table.Flush()
		return table.Error()
	})
	return err
}
