package partners

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// sourcesKept keeps a NAT with a pool of addresses from making an event of each call.
const sourcesKept = 16

// addresses is where a node is known to be.
type addresses struct {
	// Listed is what the site file said.
	Listed string `json:"listed"`
	// Sources are those that a node with no fixed address has called from, the newest last.
	Sources []string `json:"sources,omitempty"`
}

// followNodes tells of each node whose name or address an edit has changed, then wakes the nodes that wait for news.
func (d *desk) followNodes(_ context.Context, s *site.Site) error {
	d.lock.Lock()
	defer d.lock.Unlock()
	defer d.edited.Notify()
	if err := d.followRenames(s); err != nil {
		return err
	}
	known, err := d.addresses.All("")
	if err != nil {
		return err
	}
	changed := map[string]addresses{}
	for name, node := range s.Nodes {
		listed := strings.Join(strings.Fields(node.Address+" "+node.Address6), ", ")
		if node.NAT {
			listed = "NAT"
		}
		before, seen := known[name]
		if before.Listed == listed {
			continue
		}
		if changed[name] = (addresses{Listed: listed}); seen {
			if err := d.tell(name, "moved", row.Figures{"before": before.Listed, "after": listed}); err != nil {
				return err
			}
		}
	}
	return d.addresses.PutAll(changed)
}

// noteSource tells when a node that has no fixed address, being behind NAT or a host name, calls from somewhere new. The caller holds the lock.
func (d *desk) noteSource(node *site.Node, remote string) error {
	from, _ := netip.ParseAddrPort(remote) // the server has set it
	source := from.Addr().Unmap().String()
	known, _, err := d.addresses.Get(node.Name)
	_, unfixed := netip.ParseAddr(cmp.Or(node.Address, node.Address6))
	if err != nil || unfixed == nil || slices.Contains(known.Sources, source) {
		return err
	}
	if count := len(known.Sources); count > 0 {
		if err := d.tell(node.Name, "moved", row.Figures{"before": known.Sources[count-1], "after": source}); err != nil {
			return err
		}
	}
	known.Sources = append(known.Sources[max(len(known.Sources)-sourcesKept+1, 0):], source)
	return d.addresses.Put(node.Name, known)
}
