// Package checkup asks the agent at the far end of a path whether it could serve a test.
package checkup

import (
	"context"
	"fmt"
	"time"

	"longhaul/internal/site"
	"longhaul/probes/peer"
	"longhaul/probes/tool"
)

// Report is what the far agent says of itself.
type Report struct {
	Now time.Time `json:"now"`
	// Port is a test port that it holds open.
	Port int `json:"port"`
	// Missing lists the tools that it lacks.
	Missing []string `json:"missing"`
}

var session = peer.Session[struct{}, Report, struct{}]{Name: "checkup", Longest: 10 * time.Second, PerMinute: 30}

// Offer answers a checkup.
func Offer() peer.Offer {
	return session.Offer(func(ctx context.Context, asker peer.Asker, _ struct{}, grant func(Report)) (struct{}, error) {
		var missing []string
		for _, name := range []string{"iperf3", "traceroute"} {
			if _, err := tool.Find(name); err != nil {
				missing = append(missing, name)
			}
		}
		connection, err := asker.Accept(ctx, func(port int) { grant(Report{Now: time.Now(), Port: port, Missing: missing}) })
		if err == nil {
			err = connection.Close()
		}
		return struct{}{}, err
	})
}

// Result is a Report as the near end judges it.
type Result struct {
	Missing []string
	// Skew is how far the far clock is ahead at the least, or behind if negative.
	Skew time.Duration
	// Blocked is why the test port could not be reached, or nil.
	Blocked error
}

// Ask fails if the agent does not answer, or will not serve this node.
func Ask(ctx context.Context, path *site.Path) (Result, error) {
	asked := time.Now()
	report, held, err := session.Open(ctx, path, struct{}{})
	if err != nil {
		return Result{}, err
	}
	defer held.Close()
	result := Result{Missing: report.Missing, Skew: Skew(asked, report.Now, time.Now())}
	connection, err := peer.Dial(ctx, path, report.Port)
	if err != nil {
		result.Blocked = fmt.Errorf("the agent of %s answers, but its test port %d does not", path.Far.Name, report.Port)
		return result, nil
	}
	return result, connection.Close()
}

// Skew is how far outside the span of a question the answer's own time lies. So no delay passes for skew.
func Skew(asked, far, answered time.Time) time.Duration {
	return max(far.Sub(answered), 0) + min(far.Sub(asked), 0)
}
