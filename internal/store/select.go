package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/influxdata/influxql"

	"longhaul/internal/row"
)

// Filter picks rows. Its zero value picks all.
type Filter struct {
	From, To  time.Time     // From is included and To is not
	Direction row.Direction // an empty part matches any
	Trigger   row.Trigger
	Equal     map[string]string // further tags or string fields
	True      string            // a boolean field that must be true
	Fields    []string          // read only these, and all tags; a row with none of them is left out
	Last      int               // only the newest so many of each series, newest first
}

// Where is the filter as a WHERE clause, or nothing.
func (f Filter) Where() string {
	var terms []string
	equal := func(key, value string) {
		terms = append(terms, influxql.QuoteIdent(key)+" = "+influxql.QuoteString(value))
	}
	for key, value := range map[string]string{
		"src": f.Direction.Src, "dst": f.Direction.Dst, "family": string(f.Direction.Family), "trigger": string(f.Trigger),
	} {
		if value != "" {
			equal(key, value)
		}
	}
	for key, value := range f.Equal {
		equal(key, value)
	}
	if f.True != "" {
		terms = append(terms, influxql.QuoteIdent(f.True)+" = true")
	}
	if !f.From.IsZero() {
		terms = append(terms, fmt.Sprintf("time >= %d", f.From.UnixNano()))
	}
	if !f.To.IsZero() {
		terms = append(terms, fmt.Sprintf("time < %d", f.To.UnixNano()))
	}
	if len(terms) == 0 {
		return ""
	}
	slices.Sort(terms)
	return " WHERE " + strings.Join(terms, " AND ")
}

// Scan hands over rows one series after another, each in time order, in bounded memory.
func Scan[T row.Row](ctx context.Context, s *Store, filter Filter, each func(T) error) error {
	table, fields := row.TableOf[T](), "*::field"
	if len(filter.Fields) > 0 {
		fields = `"` + strings.Join(filter.Fields, `", "`) + `"`
	}
	query := "SELECT " + fields + " FROM " + table.Source() + filter.Where() + " GROUP BY *"
	if filter.Last > 0 {
		query += fmt.Sprintf(" ORDER BY time DESC LIMIT %d", filter.Last)
	}
	return s.Stream(ctx, query, func(series Series) error {
		var names []string
		var cells []any
		for key, value := range series.Tags {
			names, cells = append(names, key), append(cells, value)
		}
		read := table.Reader(append(names, series.Columns[1:]...))
		for _, values := range series.Values {
			cells = append(cells[:len(series.Tags)], values[1:]...)
			r, err := read(time.Unix(0, values[0].(int64)), cells)
			if err != nil {
				return err
			}
			if err := each(r.(T)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Select gives the rows of all series together, oldest first.
func Select[T row.Row](ctx context.Context, s *Store, filter Filter) ([]T, error) {
	var rows []T
	err := Scan(ctx, s, filter, func(r T) error {
		rows = append(rows, r)
		return nil
	})
	row.SortByTime(rows)
	return rows, err
}

// Delete removes rows by time and tags. It is slow, and holds up InfluxDB's compactions.
func (s *Store) Delete(ctx context.Context, measurement string, filter Filter) error {
	_, err := s.Query(ctx, "DELETE FROM "+influxql.QuoteIdent(measurement)+filter.Where())
	return err
}
