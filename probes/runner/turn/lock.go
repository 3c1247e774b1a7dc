package turn

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"syscall"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// locked runs work while holding every key, or answers busy. A lock is an abstract
// socket: it needs no file, is seen by every user and folder on the machine, and dies with its process.
func locked(what string, keys []string, work func() error) error {
	for _, key := range keys {
		lock, err := net.ListenPacket("unixgram", "@longhaul-test-"+key)
		if errors.Is(err, syscall.EADDRINUSE) {
			return row.Fail(row.Busy, "another test is using %s", what)
		}
		if err != nil {
			return err
		}
		defer lock.Close()
	}
	return work()
}

// addressed gives a path's near node. Without a site file, that is whichever node has the address that the test will leave from.
func addressed(ctx context.Context, path *site.Path) *site.Node {
	near := *path.Near
	if near.Host(path.Family) == "" && !near.NAT {
		if route, found := routeOf(ctx, path.Out()); found && route.Src != nil {
			near.Address, near.Port = route.Src.String(), site.Ports{First: site.AgentPort, Last: site.AgentPort}
		}
	}
	return &near
}

// nodeKeys names a node by its addresses, which a probe without the site file knows too.
func nodeKeys(ctx context.Context, node *site.Node) []string {
	if node.NAT {
		return []string{"nat-" + node.Name[:min(len(node.Name), 80)]}
	}
	var keys []string
	for _, family := range []row.Family{row.IPv4, row.IPv6} {
		if node.Host(family) == "" {
			continue
		}
		if address, err := node.Resolve(ctx, family); err == nil {
			keys = append(keys, fmt.Sprint(address, "-", node.Port))
		}
	}
	return slices.Compact(keys)
}
