package sweeps

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/internal/unit"
	"longhaul/probes"
)

// List prints a line for each sweep.
func List(out io.Writer, all []api.SweepProgress, zone *time.Location) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SWEEP\tSTATE\tSTARTED\tROUND\tTESTS\tSENT\tNOW")
	for _, p := range all {
		if p.State == api.SweepNotRun {
			fmt.Fprintf(table, "%s\t%s\t-\t-\t-\t-\t\n", p.Sweep, p.State)
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%s\t%s\n", p.Sweep, p.State, p.Started.In(zone).Format("2006-01-02 15:04"), p.Round, p.Tests, unit.Size(p.LinkBytes), p.Doing)
	}
	return table.Flush()
}

// Describe prints a result for a person, one direction after the other.
func Describe(out io.Writer, result api.SweepResult) error {
	fmt.Fprintf(out, "Sweep %s is %s. Tests: %d, with %s on the link and %s sent.\n", result.Sweep, result.State, result.Tests,
		unit.Duration(seconds(result.LinkSeconds).Round(time.Second)), unit.Size(result.LinkBytes))
	for rest := result.Cells; len(rest) > 0; {
		direction := rest[0].Direction
		count := slices.IndexFunc(append(slices.Clip(rest), row.SweepCell{}), func(cell row.SweepCell) bool { return cell.Direction != direction })
		fmt.Fprintf(out, "\n%s\n", direction)
		if err := describeCells(out, rest[:count]); err != nil {
			return err
		}
		if i := slices.IndexFunc(result.Best, func(advice row.SweepAdvice) bool { return advice.Direction == direction }); i >= 0 {
			describeAdvice(out, result.Best[i])
		}
		rest = rest[count:]
	}
	return nil
}

func describeCells(out io.Writer, cells []row.SweepCell) error {
	var untested int
	var failures []string
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  CELL\tTESTS\tRATE\t95 % INTERVAL\tRTT")
	for _, cell := range cells {
		mark, rate, interval := " ", string(cell.Failure), "-"
		if cell.Recommended {
			mark = "*"
		}
		if cell.BPS != nil {
			rate = unit.Rate(*cell.BPS).String()
		}
		if cell.LowBPS != nil {
			interval = fmt.Sprint(unit.Rate(*cell.LowBPS), " to ", unit.Rate(*cell.HighBPS))
		}
		if failure := fmt.Sprintf("  %s: %s\n", cell.Failure, cell.Detail); cell.Failure != "" && !slices.Contains(failures, failure) {
			failures = append(failures, failure)
		}
		if rate == "" {
			untested++
			continue
		}
		fmt.Fprintf(table, "%s %s\t%d\t%s\t%s\t%s\n", mark, cell.Cell, cell.Tests, rate, interval, probes.Figure("%.1f ms", cell.LoadedRTTMs))
	}
	if untested > 0 {
		fmt.Fprintf(table, "  Cells not tested: %d.\n", untested)
	}
	fmt.Fprint(table, strings.Join(failures, ""))
	return table.Flush()
}

func describeAdvice(out io.Writer, advice row.SweepAdvice) {
	fmt.Fprintf(out, "\n%s\n", strings.ReplaceAll(advice.Summary, ". ", ".\n"))
	if advice.FitR2 != nil {
		fmt.Fprintf(out, "RTT ≈ %s ms + %s ms × rate / (%s − rate), with R² = %.2f.\n",
			unit.Number(*advice.FitBaseMs), unit.Number(*advice.FitRiseMs), unit.Rate(*advice.FitLimitBPS), *advice.FitR2)
	}
	name := []rune(advice.Sweep + "-to-" + advice.Dst)
	fmt.Fprintf(out, "\nFor site.yml:\n  profiles:\n    %s: %s\nFor /etc/sysctl.d:\n  %s\n",
		string(name[:min(len(name), 63)]), advice.Profile, strings.ReplaceAll(advice.Sysctls, "\n", "\n  "))
}

// Position is how far a run has come. A continuous one passes its estimate, which is for a round.
func Position(p api.SweepProgress) string {
	if p.Round > 1 && p.Tests >= p.Estimate.Tests {
		return fmt.Sprintf("[round %d]", p.Round)
	}
	return fmt.Sprintf("[%d/%d]", p.Tests, p.Estimate.Tests)
}
