package trace

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"longhaul/internal/row"
)

// Describe prints rows for a person.
func Describe(out io.Writer, routes []row.Route) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, route := range routes {
		fmt.Fprintf(table, "%s, %s flow %d: %s\n", route.Direction, route.Method, *route.Flow, ending(route))
		for i, hop := range route.HopList {
			if len(hop.Addresses) == 0 {
				fmt.Fprintf(table, "%3d\t*\t\t\n", i+1)
				continue
			}
			fmt.Fprintf(table, "%3d\t%s\t%.2f ms\t%.0f %% lost\n", i+1, strings.Join(hop.Addresses, " "), hop.RTTMs, hop.LossPct)
		}
	}
	return table.Flush()
}

func ending(route row.Route) string {
	switch {
	case !route.OK():
		return fmt.Sprintf("%s: %s", route.Status, route.Detail)
	case *route.Reached:
		return "reached"
	}
	return "the target did not answer, which is usual behind a firewall"
}
