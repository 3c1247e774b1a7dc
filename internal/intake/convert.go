// Package intake turns the saved output of tools into rows, with the probes' own parsers.
package intake

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes/iperf3"
	"longhaul/probes/mtr"
	"longhaul/probes/ping"
	"longhaul/probes/pingtext"
	"longhaul/probes/throughput"
	"longhaul/probes/trace"
)

// Origin is what a person says of saved files.
type Origin struct {
	// Src is where the tool ran.
	Src, Dst string
	// Time, unless zero, is for runs that hold none.
	Time    time.Time
	Profile string
	// Site gives the verdict its capacities. It may be nil.
	Site *site.Site
}

// conversion gathers the rows of one file.
type conversion struct {
	Origin
	File
	fallback time.Time
	clock    Clock
}

// attempt starts the row of a run, whose time may be zero.
func (c *conversion) attempt(at time.Time, family row.Family) row.Attempt {
	clock := FromFile
	if at.IsZero() {
		at, clock = c.fallback, c.clock
	}
	if !slices.Contains(c.Clocks, clock) {
		c.Clocks = append(c.Clocks, clock)
	}
	return row.Attempt{
		Stamp: row.Stamp{Time: at.UTC()}, Node: c.Src, Trigger: row.Import,
		Direction: row.Direction{Src: c.Src, Dst: c.Dst, Family: cmp.Or(family, row.IPv4)},
	}
}

func (c *conversion) convert(text []byte) error {
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return errors.New("it is empty")
	case mtr.Recognise(text):
		return c.mtr(text)
	case iperf3.Recognise(text):
		return c.iperf3(text)
	}
	if samples := ping.ParseSaved(text); len(samples) > 0 {
		c.fping(samples)
		return nil
	}
	text = trace.FromTracepath(text)
	// A script's log may hold both.
	hasPing, hasTrace := pingtext.Recognise(text), trace.Recognise(text)
	var pingErr, traceErr error
	if hasPing {
		pingErr = c.ping(text)
	}
	if hasTrace {
		traceErr = c.trace(text)
	}
	switch {
	case hasPing || hasTrace:
		return errors.Join(pingErr, traceErr)
	case bytes.Contains(text, []byte("bits/sec")):
		return errors.New("it is iperf's text output; only iperf3 --json can be read")
	}
	return errors.New("it is not iperf3 JSON, mtr JSON, or the output of a Unix ping, fping, traceroute, tcptraceroute or tracepath")
}

func (c *conversion) iperf3(text []byte) error {
	runs, err := iperf3.Parse(text)
	for _, run := range runs {
		c.Rows = append(c.Rows, row.Rows(throughput.Saved(run, c.attempt(run.Time, run.Family), c.Profile, c.Site))...)
	}
	return err
}

func (c *conversion) ping(text []byte) error {
	runs, err := pingtext.Parse(text)
	for _, run := range runs {
		c.Rows = append(c.Rows, latencyOf(run, c.attempt(run.Start, run.Family)))
	}
	return err
}

// fping may hold many targets. Each is then filed under the node that has its address, or under the address.
func (c *conversion) fping(all map[netip.Addr]ping.Samples) {
	for _, target := range slices.SortedFunc(maps.Keys(all), netip.Addr.Compare) {
		attempt := c.attempt(time.Time{}, familyOf(target.String(), nil))
		if len(all) > 1 {
			attempt.Dst = c.nodeAt(target.String())
		}
		c.Rows = append(c.Rows, all[target].Latency(attempt))
	}
}

func (c *conversion) nodeAt(address string) string {
	if c.Site != nil {
		for _, name := range site.Names(c.Site.Nodes) {
			if node := c.Site.Nodes[name]; node.Address == address || node.Address6 == address {
				return name
			}
		}
	}
	return address
}

// latencyOf prefers ping's summary, which has more digits, unless duplicates are in it.
func latencyOf(run pingtext.Run, attempt row.Attempt) row.Latency {
	samples := ping.Samples{Sent: run.Sent, Duplicates: run.Duplicates, ReplyTTL: run.TTL}
	if len(run.RTTs) == run.Received {
		samples.RTTMs = run.RTTs
	}
	summary := run.Summary
	if summary != nil && run.Duplicates == 0 {
		for i, rtt := range samples.RTTMs {
			samples.RTTMs[i] = min(max(rtt, summary.MinMs), summary.MaxMs)
		}
	}
	latency := samples.Latency(attempt)
	if run.Received > 0 {
		latency.Outcome = row.OutcomeOf(nil)
		latency.Received, latency.LossPct = &run.Received, new(100*float64(run.Sent-run.Received)/float64(run.Sent))
		if summary != nil && (run.Duplicates == 0 || samples.RTTMs == nil) {
			latency.RTTMinMs, latency.RTTMeanMs, latency.RTTMaxMs = &summary.MinMs, &summary.MeanMs, &summary.MaxMs
		}
	}
	return latency
}

func (c *conversion) trace(text []byte) error {
	traces, err := trace.Parse(text)
	for _, saved := range traces {
		hops := saved.Route(row.Attempt{}).HopList
		c.Rows = append(c.Rows, saved.Route(c.attempt(time.Time{}, familyOf(saved.Target.String(), hops))))
	}
	return err
}

func (c *conversion) mtr(text []byte) error {
	reports, err := mtr.Parse(text)
	for _, report := range reports {
		c.Rows = append(c.Rows, report.Route(c.attempt(time.Time{}, familyOf(report.Target, report.Hops))))
	}
	return err
}

// familyOf takes a trace with no IPv6 address in it for IPv4.
func familyOf(target string, hops row.Hops) row.Family {
	hosts := []string{target}
	for _, hop := range hops {
		hosts = append(hosts, hop.Addresses...)
	}
	if slices.ContainsFunc(hosts, func(host string) bool {
		_, err := netip.ParseAddr(host)
		return err == nil && strings.Contains(host, ":")
	}) {
		return row.IPv6
	}
	return row.IPv4
}
