package tuning

import (
	"slices"
	"time"

	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// Need is what one path asks of a node.
type Need struct {
	Peer string `json:"peer"`
	// RTT is zero where no ping was ever answered, and a capacity where the site file gives none.
	RTT     time.Duration `json:"rtt"`
	Send    unit.Rate     `json:"send"`
	Receive unit.Rate     `json:"receive"`
	// Window is the largest that one of the path's profiles asks for.
	Window     unit.Size `json:"window,omitempty"`
	Congestion []string  `json:"congestion,omitempty"`
}

// testedPaths lists a node's paths that can carry data.
func testedPaths(s *site.Site, node *site.Node) []*site.Path {
	return slices.DeleteFunc(slices.Clone(s.Paths), func(path *site.Path) bool {
		return path.Near != node && path.Far != node || path.Far.Offers == site.OffersPing
	})
}

func needsOf(s *site.Site, node *site.Node, rtts map[string]time.Duration) (needs []Need) {
	for _, path := range testedPaths(s, node) {
		out, in := path.Out(), path.Back()
		if path.Far == node {
			out, in = in, out
		}
		need := Need{Peer: out.Dst, RTT: rtts[path.Out().String()], Send: out.Capacity(), Receive: in.Capacity()}
		for _, name := range path.Profiles {
			profile := s.Profiles[name]
			need.Window = max(need.Window, profile.Window)
			if profile.Congestion != "" {
				need.Congestion = append(need.Congestion, profile.Congestion)
			}
		}
		needs = append(needs, need)
	}
	return needs
}
