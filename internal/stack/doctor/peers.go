package doctor

import (
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stack"
	"longhaul/probes/checkup"
	"longhaul/probes/ping"
)

// tolerableSkew is far more than any clock under NTP is off.
const tolerableSkew = 100 * time.Millisecond

// checkPeers only pings someone else's server: a connection that runs no test upsets iperf3.
func checkPeers(ctx context.Context, s stack.Stack, ownAgentRuns bool, f *findings) {
	local := s.Site.Local(ctx)
	paths := slices.DeleteFunc(s.Site.PathsFrom(local), func(path *site.Path) bool {
		return !ownAgentRuns && slices.Contains(local, path.Far)
	})
	if len(paths) == 0 {
		return
	}
	results, errs := make([]checkup.Result, len(paths)), make([]error, len(paths))
	var asking errgroup.Group
	asking.SetLimit(200)
	for i, path := range paths {
		if path.Far.Offers == site.OffersAgent {
			asking.Go(func() error {
				results[i], errs[i] = checkup.Ask(ctx, path)
				return nil
			})
		}
	}
	pings := ping.Paths(ctx, paths, ping.Pace{Count: 3, Period: 50 * time.Millisecond}, row.Manual)
	_ = asking.Wait()
	for i, path := range paths {
		judgePeer(path, pings[i].Outcome, results[i], errs[i], f)
	}
	f.otherwise("every far end answers, and its agent's clock and test ports are in order")
}

func judgePeer(path *site.Path, pinged row.Outcome, result checkup.Result, err error, f *findings) {
	far, silent := path.Far, row.OutcomeOf(err).Status == row.Unreachable
	switch {
	case pinged.Status == row.Unresolved:
		f.add(Fault, "%s; correct its address in the site file", pinged.Detail)
	case silent && pinged.OK():
		f.add(Fault, "%s answers ping, but its agent's port is blocked; let %s reach TCP port %s there", far.Name, path.Near.Name, far.Port)
	case silent:
		f.add(Fault, "%s answers neither ping nor on its agent's port; check that %s is up and routed from here", far.Name, far.Host(path.Family))
	case err != nil:
		f.add(Fault, "%v", err)
	case pinged.Status == row.Unreachable:
		f.add(Warning, "%s does not answer ping; check that %s is up and lets ICMP echo in", far.Name, far.Host(path.Family))
	}
	if result.Blocked != nil {
		f.add(Fault, "%v; let %s reach TCP and UDP ports %s there", result.Blocked, path.Near.Name, far.TestPorts)
	}
	if len(result.Missing) > 0 {
		f.add(Fault, "%s lacks %s; install that there", far.Name, strings.Join(result.Missing, " and "))
	}
	if result.Skew.Abs() > tolerableSkew {
		f.add(Warning, "the clocks of %s and %s differ by at least %s, so there is no one-way delay; run chrony or systemd-timesyncd on both",
			path.Near.Name, far.Name, result.Skew.Abs().Round(time.Millisecond))
	}
}
