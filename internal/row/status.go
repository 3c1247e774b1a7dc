package row

import (
	"context"
	"errors"
	"fmt"
)

// Status is how an attempt ended: OK, or a short stable reason.
type Status string

// Every status; Statuses says what each means.
const (
	OK                    Status = "ok"
	Unreachable           Status = "unreachable"
	Unresolved            Status = "unresolved"
	Refused               Status = "refused"
	Busy                  Status = "busy"
	HostBusy              Status = "host_busy"
	Paused                Status = "paused"
	Denied                Status = "denied"
	Timeout               Status = "timeout"
	Interrupted           Status = "interrupted"
	WindowTooLarge        Status = "window_too_large"
	CongestionUnavailable Status = "congestion_unavailable"
	Unavailable           Status = "unavailable"
	ToolMissing           Status = "tool_missing"
	ToolFailed            Status = "tool_failed"
)

// Statuses explains each status, for the reference page.
var Statuses = map[Status]string{
	OK:                    "The measurement was made.",
	Unreachable:           "Nothing came back from the far end.",
	Unresolved:            "The far end's name has no address.",
	Refused:               "The far end answered, but nothing listens on the port.",
	Busy:                  "A node, an uplink or the far server was running another test. Not an outage.",
	HostBusy:              "Skipped, because a node was carrying real transfers.",
	Paused:                "Skipped, because tests were paused.",
	Denied:                "The far agent would not run it: an unknown asker, or past its limits.",
	Timeout:               "The tool did not finish in time.",
	Interrupted:           "The test was stopped before its end.",
	WindowTooLarge:        "A host would not grant the window.",
	CongestionUnavailable: "A host lacks, or does not allow, the congestion control.",
	Unavailable:           "It needs an agent at the far end, and there is none.",
	ToolMissing:           "The tool is not installed.",
	ToolFailed:            "The tool failed for a reason on this host. Says nothing about the network.",
}

// Outcome is the status of an attempt. The encoder adds the field ok, 1 or 0, beside it.
type Outcome struct {
	Status Status `json:"status" field:"status" doc:"ok, or the reason for failure."`
	Detail string `json:"detail,omitempty" field:"detail" doc:"What failed, and what to do."`
}

// OK reports whether the measurement was made.
func (o Outcome) OK() bool { return o.Status == OK }

// Err is nil for success, and otherwise a Failure.
func (o Outcome) Err() error {
	if o.OK() {
		return nil
	}
	return Failure(o)
}

// Failure is an error that knows its status.
type Failure Outcome

func (f Failure) Error() string { return f.Detail }

// Fail makes a Failure.
func Fail(status Status, format string, args ...any) error {
	return Failure{Status: status, Detail: fmt.Sprintf(format, args...)}
}

// OutcomeOf turns an error, or nil, into what a row stores. An error that
// names no status is the tool's failure and not the network's.
func OutcomeOf(err error) Outcome {
	var failure Failure
	switch {
	case err == nil:
		return Outcome{Status: OK}
	case errors.As(err, &failure):
		return Outcome{Status: failure.Status, Detail: err.Error()}
	case errors.Is(err, context.Canceled):
		return Outcome{Status: Interrupted, Detail: "stopped before its end"}
	case errors.Is(err, context.DeadlineExceeded):
		return Outcome{Status: Timeout, Detail: err.Error()}
	}
	return Outcome{Status: ToolFailed, Detail: err.Error()}
}
