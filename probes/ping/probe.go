package ping

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
)

// batch is the targets that one fping can serve.
type batch struct {
	probes.Origin
	family row.Family
}

// Paths pings every path's far node, and gives a row a path, in their order.
func Paths(ctx context.Context, paths []*site.Path, pace Pace, trigger row.Trigger) []row.Latency {
	rows := make([]row.Latency, len(paths))
	batches := map[batch]map[netip.Addr][]*row.Latency{}
	for i, resolved := range resolve(ctx, paths) {
		rows[i].Attempt = probes.Begin(paths[i].Out(), trigger)
		if resolved.err != nil {
			rows[i].Outcome = row.OutcomeOf(resolved.err)
			continue
		}
		key := batch{resolved.Origin, paths[i].Family}
		if batches[key] == nil {
			batches[key] = map[netip.Addr][]*row.Latency{}
		}
		batches[key][resolved.Target] = append(batches[key][resolved.Target], &rows[i])
	}
	var running sync.WaitGroup
	for key, targets := range batches {
		running.Go(func() { key.fill(ctx, targets, pace) })
	}
	running.Wait()
	return rows
}

type resolution struct {
	probes.Ends
	err error
}

// resolveWait keeps a dead name server from costing the other targets their tick.
const resolveWait = 5 * time.Second

func resolve(ctx context.Context, paths []*site.Path) []resolution {
	ctx, cancel := context.WithTimeout(ctx, resolveWait)
	defer cancel()
	const resolvers = 32
	all := make([]resolution, len(paths))
	var running sync.WaitGroup
	for first := range min(resolvers, len(paths)) {
		running.Go(func() {
			for i := first; i < len(paths); i += resolvers {
				all[i].Ends, all[i].err = probes.EndsOf(ctx, paths[i].Out())
			}
		})
	}
	running.Wait()
	return all
}

func (b batch) fill(ctx context.Context, targets map[netip.Addr][]*row.Latency, pace Pace) {
	all, err := b.run(ctx, slices.SortedFunc(maps.Keys(targets), netip.Addr.Compare), pace.forTargets(len(targets)))
	for target, rows := range targets {
		for _, latency := range rows {
			switch samples := all[target]; {
			case err != nil:
				latency.Outcome = row.OutcomeOf(err)
			case samples.Sent == 0:
				latency.Outcome = row.OutcomeOf(errors.New("fping reported nothing for " + target.String()))
			default:
				*latency = samples.Latency(latency.Attempt)
			}
		}
	}
}

func (b batch) run(ctx context.Context, targets []netip.Addr, pace Pace) (map[netip.Addr]Samples, error) {
	length := time.Duration(pace.Count-1)*pace.Period + time.Duration(len(targets))*pace.gap
	if deadline, has := ctx.Deadline(); has && length > time.Until(deadline) {
		return nil, fmt.Errorf("%d pings to each of %d targets take %s, more than a probe may; lower schedule.pings",
			pace.Count, len(targets), length.Round(time.Second))
	}
	var list strings.Builder
	for _, target := range targets {
		list.WriteString(target.String() + "\n")
	}
	output, err := fping(ctx, b.Origin, list.String(), pace, "-q", "-C", strconv.Itoa(pace.Count))
	if err != nil {
		return nil, err
	}
	all := parseCounts(string(output.Stderr))
	b.addReplyTTLs(all)
	return all, nil
}
