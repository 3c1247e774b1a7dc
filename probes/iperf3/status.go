package iperf3

import (
	"strings"

	"longhaul/internal/row"
)

// causes are parts of iperf3's messages. The first that matches decides.
var causes = []struct {
	words  string
	status row.Status
}{
	{"server is busy", row.Busy},
	{"socket buffer size", row.WindowTooLarge},
	{"TCP_CONGESTION", row.CongestionUnavailable},
	{"authorization failed", row.Denied},
	{"larger than server limit", row.Denied},
	{"exceeds", row.Denied},
	{"Connection refused", row.Refused},
	{"No route to host", row.Unreachable},
	{"is unreachable", row.Unreachable},
	{"Host is down", row.Unreachable},
	{"Name or service not known", row.Unresolved},
	{"name resolution", row.Unresolved},
	{"timed out", row.Unreachable},
	// Up to 3.9 this hides a failure to connect, nearly always a refusal.
	{"unable to send control message: Bad file descriptor", row.Refused},
	{"has terminated", row.Interrupted},
	{"closed unexpectedly", row.Interrupted},
	{"unexpectedly closed", row.Interrupted},
	{"Connection reset", row.Interrupted},
	{"Broken pipe", row.Interrupted},
	{"idle timeout", row.Timeout},
	{"unable to read from stream socket: Resource temporarily unavailable", row.Unreachable},
}

// Failure gives the status that one of iperf3's error messages stands for.
func Failure(message string) row.Outcome {
	message = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(message), "iperf3: "), "error - ")
	outcome := row.Outcome{Status: row.ToolFailed, Detail: "iperf3: " + message}
	for _, cause := range causes {
		if strings.Contains(message, cause.words) {
			outcome.Status = cause.status
			break
		}
	}
	return outcome
}

// outcome does not rest on the exit status, which several versions leave at 0 after a failure.
func (d *document) outcome() row.Outcome {
	switch {
	case d.Error != "":
		return Failure(d.Error)
	case d.complete():
		return row.Outcome{Status: row.OK}
	case len(d.Intervals) > 0:
		return row.Outcome{Status: row.Interrupted, Detail: "iperf3 stopped before its summary"}
	}
	return row.Outcome{Status: row.ToolFailed, Detail: "iperf3 gave no result; this version prints the cause only on stderr"}
}

func (d *document) complete() bool {
	return d.End != nil && len(d.End.Sum)+len(d.End.Received) > 0
}
