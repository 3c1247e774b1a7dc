package mtu

import (
	"context"
	"fmt"
	"io"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/peer"
)

const startGap, pathsATick = 125 * time.Millisecond, 40

// Routine searches the station's paths that are due.
func Routine(ctx context.Context, station probes.Station) ([]row.PathMTU, error) {
	paths, err := station.TakeDue("mtu", func(path *site.Path) site.Every { return path.Schedule.MTU }, pathsATick)
	if err != nil {
		return nil, err
	}
	return Paths(ctx, paths, row.Schedule), nil
}

// Paths searches the way out of each path, and the way back where the far node has an agent.
func Paths(ctx context.Context, paths []*site.Path, trigger row.Trigger) []row.PathMTU {
	return probes.Stagger(ctx, paths, startGap, func(path *site.Path) []row.PathMTU {
		directions := path.Directions()
		if path.Far.Offers != site.OffersAgent {
			directions = directions[:1]
		}
		return probes.Stagger(ctx, directions, 0, func(direction site.Direction) []row.PathMTU {
			r := row.PathMTU{Attempt: probes.Begin(direction, trigger)}
			found, err := probes.OnSender(ctx, direction, find, func() (finding, error) { return back.Ask(ctx, path, struct{}{}) })
			if r.Outcome = row.OutcomeOf(err); r.OK() {
				r.MTUBytes, r.LocalMTUBytes, r.BlackHole, r.Hop = &found.MTU, &found.LocalMTU, &found.BlackHole, found.Hop
			}
			return []row.PathMTU{r}
		})
	})
}

var back = peer.Service[struct{}, finding]{Name: "mtu", Longest: 45 * time.Second, PerMinute: 60}

// Offer lets a peer ask for the path MTU towards itself.
func Offer() peer.Offer {
	return back.Offer(func(ctx context.Context, asker peer.Asker, _ struct{}) (finding, error) {
		return find(ctx, asker.Ends())
	})
}

// Describe prints rows for a person.
func Describe(out io.Writer, rows []row.PathMTU) error {
	return probes.Table(out, "PATH MTU\tINTERFACE\tLARGER PACKETS", rows, func(r row.PathMTU) string {
		fate := "are not sent"
		switch {
		case *r.BlackHole && r.Hop != "":
			fate = "vanish after " + r.Hop + " with no ICMP error: a black hole"
		case *r.BlackHole:
			fate = "vanish before any hop answers, with no ICMP error: a black hole"
		case r.Hop != "":
			fate = "are refused by " + r.Hop
		}
		return fmt.Sprintf("%d\t%d\t%s", *r.MTUBytes, *r.LocalMTUBytes, fate)
	})
}
