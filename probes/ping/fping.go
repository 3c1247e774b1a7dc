package ping

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"longhaul/internal/unit"
	"longhaul/probes"
	"longhaul/probes/tool"
)

const (
	// DefaultPeriod is the time between pings to one target.
	DefaultPeriod = 250 * time.Millisecond
	// replyWait is how late an answer may be before its ping is lost.
	replyWait = 2 * time.Second
	// leastGap keeps a round below 4,000 packets a second, well inside fping's sequence numbers.
	leastGap = 250 * time.Microsecond
)

// Pace is how many pings each target gets, and how far apart.
type Pace struct {
	Count  int
	Period time.Duration
	// gap is the time between pings to any two targets.
	gap time.Duration
}

// forTargets spreads each round of pings over half a period, which it lengthens if it must.
func (p Pace) forTargets(targets int) Pace {
	p.Period = max(p.Period, time.Duration(targets)*leastGap)
	p.gap = min(max(p.Period/time.Duration(2*targets), leastGap), 10*time.Millisecond)
	return p
}

func fping(ctx context.Context, origin probes.Origin, targets string, pace Pace, mode ...string) (tool.Output, error) {
	timing := []string{"-p", milliseconds(pace.Period), "-i", milliseconds(pace.gap), "-t", milliseconds(replyWait)}
	output, err := tool.Run(ctx, []byte(targets), "fping", slices.Concat(timing, mode, origin.Flags("-S", "-I"))...)
	// fping exits with 1 both for loss and for some failures, but only after loss does it list the targets.
	if err == nil && (output.ExitCode > 1 || !bytes.Contains(output.Stderr, []byte(" : "))) {
		err = fmt.Errorf("fping failed: %s", bytes.TrimSpace(output.Stderr))
	}
	return output, err
}

func milliseconds(d time.Duration) string {
	return strconv.FormatFloat(unit.Milliseconds(d), 'f', -1, 64)
}
