package throughput

import (
	"longhaul/internal/row"
	"longhaul/probes/iperf3"
)

// explainFailure adds the host and the remedy to iperf3's words. This end has
// passed Check, so a setting that was refused was refused at the far one.
func (t Test) explainFailure(failure row.Outcome, port int) error {
	far := t.Direction.Path.Far.Name
	switch failure.Status {
	case row.WindowTooLarge:
		return row.Fail(failure.Status, "%s will not grant a window of %s; raise net.core.rmem_max and net.core.wmem_max there, or leave the window at auto", far, t.Profile.Window)
	case row.CongestionUnavailable:
		return row.Fail(failure.Status, "%s will not use %s; add it to net.ipv4.tcp_allowed_congestion_control there, or choose another", far, t.Profile.Congestion)
	case row.Refused:
		return row.Fail(failure.Status, "nothing listens on port %d of %s; start iperf3 --server there, or give the right port", port, far)
	case row.Unreachable:
		return row.Fail(failure.Status, "port %d of %s cannot be reached; check the route and the firewalls (%s)", port, far, failure.Detail)
	case row.Timeout:
		if t.Profile.Protocol == "udp" {
			return row.Fail(failure.Status, "%s; check that the firewalls pass UDP to port %d of %s", failure.Detail, port, far)
		}
	case row.Busy:
		return row.Fail(failure.Status, "the iperf3 server on port %d of %s is running another test; try later, or another port", port, far)
	}
	return failure.Err()
}

// checkResult catches the runs that iperf3 passes although they did not measure what was asked.
func (t Test) checkResult(run iperf3.Run) error {
	path := t.Direction.Path
	if len(run.Transfers) != len(t.directions()) {
		return row.Fail(row.ToolFailed, "%s did not test both ways at once; that needs iperf3 3.7 or later", path.Far.Name)
	}
	for i, direction := range t.directions() {
		transfer := run.Transfers[i]
		// A server that lacks an algorithm uses its own default.
		if asked, used := t.Profile.Congestion, transfer.Congestion; asked != "" && used != "" && used != asked {
			return row.Fail(row.CongestionUnavailable, "%s lacks %s and sent with %s; load tcp_%s there, or choose another", direction.Src, asked, used, asked)
		}
		if transfer.Received == nil || *transfer.Received == 0 {
			return row.Fail(row.Unreachable, "iperf3 connected, but no data from %s reached %s; look for a firewall or an MTU black hole with longhaul probe mtu", direction.Src, direction.Dst)
		}
	}
	return nil
}
