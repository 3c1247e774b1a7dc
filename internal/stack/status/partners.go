package status

import (
	"cmp"
	"fmt"
	"io"
	"time"
)

func (s Status) printPartners(table io.Writer) {
	if len(s.Partners) > 0 {
		fmt.Fprintln(table, "\nJOINED NODE\tVERSION\tLAST ROWS\tCERTIFICATE")
	}
	for _, partner := range s.Partners {
		rows, certificate := "-", "-"
		if partner.RowsAge != nil {
			rows = age(partner.RowsAge.Std()) + " ago"
		}
		if partner.Revoked {
			certificate = "revoked"
		} else if !partner.Expires.IsZero() {
			certificate = "until " + partner.Expires.Format(time.DateOnly)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", partner.Node, cmp.Or(partner.Version, "-"), rows, certificate)
	}
	switch {
	case s.HubProblem != "":
		fmt.Fprintf(table, "\nRows wait on this machine, because %s\n", s.HubProblem)
	case s.Hub != "":
		fmt.Fprintf(table, "\nResults go to the hub at %s, and are read there.\n", s.Hub)
	}
}
