package agent

import (
	"longhaul/probes/peer"
	"longhaul/probes/trace"
)

// Offers lists what an agent does for the near ends of its paths.
func Offers() []peer.Offer {
	return []peer.Offer{
		// Throughput.

		// Routes and delay.
		trace.Offer(),

		// Settings.
	}
}
