package ping

import (
	"fmt"
	"io"

	"longhaul/internal/row"
	"longhaul/probes"
)

// Describe prints rows for a person.
func Describe(out io.Writer, rows []row.Latency) error {
	return probes.Table(out, "SENT\tLOSS\tDUPLICATES\tMIN ms\tMEDIAN\tP90\tMAX\tTTL", rows, func(r row.Latency) string {
		return fmt.Sprintf("%d\t%.3g %%\t%d\t%.2f\t%.2f\t%.2f\t%.2f\t%s", *r.Sent, *r.LossPct, *r.Duplicates,
			*r.RTTMinMs, *r.RTTMedianMs, *r.RTTP90Ms, *r.RTTMaxMs, probes.Figure("%d", r.ReplyTTL))
	})
}
