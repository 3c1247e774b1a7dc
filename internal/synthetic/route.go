package synthetic

import (
	"fmt"
	"time"

	"longhaul/internal/row"
)

// The first two bytes of the hops of each network.
const researchNet, commercialNet = "198.18", "198.19"

// addresses lists the direction's hops up to the target. A silent hop is empty.
func (d heading) addresses(at time.Time) []string {
	count, side := 7+int(d.RTTMs)/35, 1
	commercial := d.back && d.Asymmetric
	if d.back {
		side = 2
	}
	if commercial {
		count += 3
	}
	var hops []string
	for ttl := 1; ttl < count; ttl++ {
		network := researchNet
		if commercial && ttl > 2 && ttl < count-2 {
			network = commercialNet
		}
		address := func(host int) string {
			return fmt.Sprintf("%s.%d.%d", network, d.index%256, d.index/256%2*128+host*4+side)
		}
		switch {
		case commercial && ttl == 5:
			hops = append(hops, "")
		case d.back && ttl == 8 && since(d.own.Reroute, at):
			hops = append(hops, address(24), address(25), address(26))
		default:
			hops = append(hops, address(ttl))
		}
	}
	return append(hops, d.site.Nodes[d.direction().Dst].Address)
}

func (d heading) trace(at time.Time) row.Row {
	r := row.Route{Attempt: d.attempt(at), Method: "udp", Flow: new(0)}
	addresses := d.addresses(at)
	draw := d.noise("trace"+d.direction().String(), at)
	delay, queue, _ := d.roundTrip(at)
	for i, address := range addresses {
		hop := row.Hop{LossPct: 100}
		if address != "" {
			// Most of the delay is one ocean crossing, half way.
			part := 0.15 * float64(i+1) / float64(len(addresses))
			if i >= len(addresses)/2 {
				part += 0.85
			}
			hop = row.Hop{Addresses: []string{address}, RTTMs: part*(delay+queue) + 0.3*draw.ExpFloat64()}
		}
		r.HopList = append(r.HopList, hop)
	}
	if !r.OK() {
		r.HopList = nil
		return r
	}
	r.Hops, r.Reached = new(len(addresses)), new(true)
	return r
}
