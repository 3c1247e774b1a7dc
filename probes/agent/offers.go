package agent

import (
	"longhaul/probes/checkup"
	"longhaul/probes/disk"
	"longhaul/probes/mtu"
	"longhaul/probes/oneway"
	"longhaul/probes/peer"
	"longhaul/probes/runner"
	"longhaul/probes/trace"
	"longhaul/probes/tuning"
)

// Offers lists what an agent does for the near ends of its paths.
func Offers() []peer.Offer {
	return []peer.Offer{
		// Throughput.
		runner.Offer(),
		disk.Offer(),

		// Routes and delay.
		trace.Offer(),
		oneway.Offer(),
		mtu.Offer(),

		// Settings.
		tuning.Offer(),
		checkup.Offer(),
	}
}
