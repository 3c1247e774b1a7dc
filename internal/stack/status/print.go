package status

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"longhaul/internal/stack"
	"longhaul/internal/unit"
	"longhaul/probes"
)

// Print lays the status out for a person.
func (s Status) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SERVICE\tSTATE\tPID\tFOR\tRESTARTS\tDETAIL")
	for _, service := range s.Services {
		state, pid, since := "down", "-", "-"
		if service.Up {
			state = "up"
		}
		if service.PID != 0 {
			pid, since = strconv.Itoa(service.PID), age(time.Since(service.Since))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%s\n", service.Name, state, pid, since, service.Restarts, cmp.Or(service.Problem, service.Link, "-"))
	}
	if len(s.Paths) > 0 {
		fmt.Fprintln(table, "\nDIRECTION\tRTT\tLOSS\tAGE\tTHROUGHPUT\tAGE\tVERDICT")
	}
	for _, direction := range s.Paths {
		fmt.Fprintf(table, "%s\t%s\t%s\n", direction.Direction, direction.Latency.cells(), direction.Throughput.cells())
	}
	s.printPartners(table)
	for _, note := range s.notes() {
		fmt.Fprintf(table, "\n%s\n", note)
	}
	return table.Flush()
}

func (s Status) notes() (notes []string) {
	if s.Synthetic {
		notes = append(notes, "This site's history is synthetic.")
	}
	if s.Rejected != "" {
		notes = append(notes, "An edit of the site file was rejected, and the last good one stays in force:\n"+s.Rejected)
	}
	switch {
	case !slices.ContainsFunc(s.Services, func(service stack.Health) bool { return service.Up }):
		notes = append(notes, "The stack is not running; start it with `longhaul up`.")
	case s.StoreProblem != "":
		notes = append(notes, "No results can be read: "+s.StoreProblem+". Try `longhaul doctor`.")
	}
	return notes
}

func (l *Latency) cells() string {
	if l == nil {
		return "-\t-\t-"
	}
	rtt := probes.Figure("%.2f ms", l.RTTMedianMs)
	if !l.OK() {
		rtt = string(l.Status)
	}
	return rtt + "\t" + probes.Figure("%.0f %%", l.LossPct) + "\t" + l.age()
}

func (t *Throughput) cells() string {
	switch {
	case t == nil:
		return "-\t-\t-"
	case t.BPS == nil:
		return fmt.Sprintf("%s\t%s\t%s", t.Status, t.age(), t.Detail)
	}
	return fmt.Sprintf("%s\t%s\t%s", unit.Rate(*t.BPS), t.age(), cmp.Or(string(t.Limit), "-"))
}

func (a Attempt) age() string { return age(time.Duration(a.AgeSeconds) * time.Second) }

func age(length time.Duration) string {
	switch {
	case length < 2*time.Minute:
		return fmt.Sprintf("%.0f s", length.Seconds())
	case length < 2*time.Hour:
		return fmt.Sprintf("%.0f min", length.Minutes())
	case length < 48*time.Hour:
		return fmt.Sprintf("%.0f h", length.Hours())
	}
	return fmt.Sprintf("%.0f days", length.Hours()/24)
}
