package disk

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// both gives a rate as network people and as storage people state it.
func both(bps float64) string {
	return fmt.Sprintf("%s\t%s MB/s", unit.Rate(bps), unit.Number(bps/8e6))
}

// DescribeBlocks prints one folder's tests for a person.
func DescribeBlocks(out io.Writer, tests []row.DiskTest) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, test := range tests {
		if !test.OK() {
			break
		}
		if i == 0 {
			fmt.Fprintf(table, "%s on %s\nTEST\tBLOCK\tRATE\t\tBLOCKS/S\n", test.Folder, test.Node)
		}
		name := map[row.DiskOperation]string{row.DiskRead: "read", row.DiskWrite: "synced write"}[test.Operation]
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, test.Block, both(*test.BPS), unit.Number(*test.IOPS))
	}
	return table.Flush()
}

// DescribeTransfer prints one comparison for a person: its rates side by side, then what limits.
func DescribeTransfer(out io.Writer, stages []row.Transfer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var longest float64
	for _, stage := range stages {
		if stage.OK() {
			longest = max(longest, *stage.BPS)
		}
	}
	var verdicts strings.Builder
	fmt.Fprintln(table, stages[0].Direction)
	for _, stage := range stages {
		name := strings.ReplaceAll(string(stage.Stage), "_", " ") + map[row.Stage]string{row.StageRead: " on " + stage.Src, row.StageWrite: " on " + stage.Dst}[stage.Stage]
		if !stage.OK() {
			fmt.Fprintf(table, "  %s\t%s\t\t\n", name, stage.Status)
			continue
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", name, both(*stage.BPS), strings.Repeat("█", 1+int(29**stage.BPS/longest)))
		if stage.Bottleneck != "" {
			fmt.Fprintln(&verdicts, stage.Summary)
		}
	}
	fmt.Fprint(table, &verdicts)
	return table.Flush()
}
