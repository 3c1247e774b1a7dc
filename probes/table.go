package probes

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"longhaul/internal/row"
)

// Table prints attempts for a person: a line each, with the cause in place of a failure's figures.
// Tabs separate the columns of heading and of figures.
func Table[T interface{ Attempted() row.Attempt }](out io.Writer, heading string, rows []T, figures func(T) string) error {
	var lines, failures strings.Builder
	for _, r := range rows {
		if attempt := r.Attempted(); attempt.OK() {
			fmt.Fprintf(&lines, "%s\t%s\n", attempt.Direction, figures(r))
		} else {
			fmt.Fprintf(&failures, "%s: %s: %s\n", attempt.Direction, attempt.Status, attempt.Detail)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if lines.Len() > 0 {
		fmt.Fprintf(table, "DIRECTION\t%s\n%s", heading, &lines)
	}
	fmt.Fprint(table, &failures)
	return table.Flush()
}

// Figure formats a field that may be absent.
func Figure[T int | float64](format string, value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf(format, *value)
}
