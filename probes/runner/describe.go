package runner

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// Describe prints a test for a person: each direction's result, evidence and verdict.
func Describe(out io.Writer, tests []row.Throughput) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, test := range tests {
		if !test.OK() {
			continue
		}
		fmt.Fprintf(table, "%s: %s%s\n", test.Direction, rate(*test.BPS), with(" of %s", rate, test.CapacityBPS))
		for _, line := range evidence(test) {
			if figures := strings.Join(strings.Fields(strings.TrimPrefix(line.figures, ",")), " "); figures != "" {
				fmt.Fprintf(table, "  %s\t%s\n", line.name, figures)
			}
		}
		fmt.Fprintf(table, "Limit: %s. %s\n\n", test.Limit, test.Summary)
	}
	return table.Flush()
}

type line struct{ name, figures string }

func evidence(t row.Throughput) []line {
	retransmits := ""
	if t.Retransmits != nil {
		retransmits = fmt.Sprint(*t.Retransmits, " segments")
	}
	return []line{
		{"Test", fmt.Sprintf("profile %s, %d × %s %s", t.Profile, t.Streams, strings.ToUpper(t.Protocol), t.Congestion) + with(" paced to %s", rate, t.TargetBPS)},
		{"Round trip", with("%s idle", ms, t.IdleRTTMedianMs) + with(", %s loaded", ms, t.LoadedRTTMedianMs) + with(", a queue of %s", size, t.QueueBytes)},
		{"Pings lost", with("%s idle", percent, t.IdleLossPct) + with(", %s loaded", percent, t.LoadedLossPct)},
		{"Datagrams", with("%s lost", percent, t.LossPct) + with(", jitter %s", ms, t.JitterMs)},
		{"Sent again", retransmits + with(", efficiency %s", percent, t.EfficiencyPct)},
		{"Windows", with("BDP %s", size, t.BDPBytes) + with(", congestion %s", size, t.CwndBytes) + with(", receiver's %s", size, t.ReceiveWindowBytes)},
		{"Buffers", with("send %s", size, t.SendBufferBytes) + with(", receive %s", size, t.ReceiveBufferBytes)},
		{"Sender waited", with("%s for the receive window", percent, t.ReceiveWindowLimitedPct) + with(", %s for its send buffer", percent, t.SendBufferLimitedPct)},
		{"iperf3's CPU", with("%s sending", percent, t.SenderCPUPct) + with(", %s receiving", percent, t.ReceiverCPUPct)},
	}
}

// with words a figure, or gives nothing for one that is absent.
func with(wording string, format func(float64) string, figure *float64) string {
	if figure == nil {
		return ""
	}
	return fmt.Sprintf(wording, format(*figure))
}

func rate(bps float64) string    { return unit.Rate(bps).String() }
func size(bytes float64) string  { return unit.Size(bytes).String() }
func percent(pct float64) string { return unit.Percent(pct).String() }
func ms(value float64) string    { return unit.Number(value) + " ms" }
