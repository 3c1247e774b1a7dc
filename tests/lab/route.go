package lab

import (
	"errors"
	"fmt"
	"net/netip"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

func (l *Lab) installRoutes() (err error) {
	for _, to := range l.hosts {
		costs := costsTo(to)
		for from := range costs {
			if from != to {
				err = errors.Join(err, from.route(to, from.cheapest(costs)))
			}
		}
		if to.Targets {
			err = errors.Join(err, to.do(answerTargets))
		}
	}
	return err
}

// costsTo is the cost of the cheapest way from each host that has one.
func costsTo(to *host) map[*host]int {
	costs := map[*host]int{to: 0}
	for queue := []*host{to}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].ends {
			cost := costs[e.host] + e.cost
			if known, reached := costs[e.peer.host]; !reached || cost < known {
				costs[e.peer.host] = cost
				queue = append(queue, e.peer.host)
			}
		}
	}
	return costs
}

func (h *host) cheapest(costs map[*host]int) (ends []*end) {
	for _, e := range h.ends {
		if costs[e.peer.host]+e.cost == costs[h] {
			ends = append(ends, e)
		}
	}
	return ends
}

// route sends what is for another host out by the given ends.
func (h *host) route(to *host, by []*end) error {
	return h.do(func() error {
		if len(by) > 1 {
			// A seed of its own, so that a flow takes the same branch in every run, and forks in a row are independent.
			if err := setSysctls(map[string]string{"net.ipv4.fib_multipath_hash_seed": fmt.Sprint(int(by[0].mac[4]) * 7919)}); err != nil {
				return err
			}
		}
		for family, source := range h.ends[0].addresses {
			for _, prefix := range to.prefixes(family) {
				route := &netlink.Route{Dst: network(prefix.Addr(), prefix.Bits()), Src: source.AsSlice()}
				for _, e := range by {
					route.MultiPath = append(route.MultiPath, &netlink.NexthopInfo{LinkIndex: e.index, Gw: e.gateways()[family].AsSlice()})
				}
				if err := netlink.RouteReplace(route); err != nil {
					return fmt.Errorf("route from %s to %s: %w", h.name, prefix, err)
				}
			}
		}
		return nil
	})
}

func (h *host) prefixes(family int) (prefixes []netip.Prefix) {
	for _, e := range h.ends {
		prefixes = append(prefixes, netip.PrefixFrom(e.addresses[family], e.addresses[family].BitLen()))
	}
	if h.Targets {
		prefixes = append(prefixes, targetRanges[family])
	}
	return prefixes
}

func answerTargets() (err error) {
	const loopback = 1
	for _, prefix := range targetRanges {
		err = errors.Join(err, netlink.RouteAdd(&netlink.Route{
			Dst: network(prefix.Addr(), prefix.Bits()), LinkIndex: loopback,
			Type: unix.RTN_LOCAL, Table: unix.RT_TABLE_LOCAL, Scope: netlink.SCOPE_HOST,
		}))
	}
	return err
}
