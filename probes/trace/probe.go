package trace

import (
	"context"
	"slices"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/peer"
)

const (
	// startGap keeps a router that all paths share below 50 answers a second.
	startGap = 125 * time.Millisecond
	// pathsATick can all start in time to finish within a probe's deadline.
	pathsATick = 240
	httpsPort  = 443
)

// Routine traces both directions of the station's paths that are due.
func Routine(ctx context.Context, station probes.Station) ([]row.Route, error) {
	paths, err := station.TakeDue("trace", func(path *site.Path) site.Every { return path.Schedule.Trace }, pathsATick)
	if err != nil {
		return nil, err
	}
	return Paths(ctx, paths, Plan{Flows: 1, Back: true, Trigger: row.Schedule}), nil
}

// Plan is what to trace on each path: the first so many flows, and perhaps the way back too.
type Plan struct {
	Flows   int
	Back    bool
	Trigger row.Trigger
}

// Paths traces many paths at once.
func Paths(ctx context.Context, paths []*site.Path, plan Plan) []row.Route {
	flows := FirstFlows(plan.Flows)
	return probes.Stagger(ctx, paths, startGap*time.Duration(plan.Flows), func(path *site.Path) []row.Route {
		directions := path.Directions()
		if !plan.Back {
			directions = directions[:1]
		}
		return probes.Stagger(ctx, directions, 0, func(direction site.Direction) []row.Route {
			return traceFlows(ctx, direction, flows, plan.Trigger)
		})
	})
}

// FirstFlows lists so many flows, from the routine one on.
func FirstFlows(count int) []int {
	flows := make([]int, count)
	for number := range flows {
		flows[number] = number
	}
	return flows
}

// traceFlows traces numbered flows of a direction, with a row for each. The far
// node's agent traces the way back.
func traceFlows(ctx context.Context, direction site.Direction, flows []int, trigger row.Trigger) []row.Route {
	return probes.Stagger(ctx, flows, startGap, func(number int) []row.Route {
		attempt := probes.Begin(direction, trigger)
		t, err := traceFlow(ctx, direction, number)
		route := t.Route(attempt)
		if err != nil {
			attempt.Outcome = row.OutcomeOf(err)
			route = row.Route{Attempt: attempt}
		}
		route.Method, route.Flow = direction.Path.Trace, &number
		return []row.Route{route}
	})
}

// Job runs a trace job of a direction that the station starts.
func Job(ctx context.Context, direction site.Direction, job api.Job) []row.Row {
	ctx, cancel := context.WithTimeout(ctx, probes.Deadline)
	defer cancel()
	flows := job.Flows[:min(len(job.Flows), MaxFlow+1)]
	if len(flows) == 0 {
		flows = []int{0}
	}
	routes := traceFlows(ctx, direction, flows, job.Trigger)
	for i := range routes {
		routes[i].Job = job.ID
	}
	return row.Rows(routes)
}

func traceFlow(ctx context.Context, direction site.Direction, number int) (Trace, error) {
	asked := request{Method: direction.Path.Trace, Flow: number}
	return probes.OnSender(ctx, direction,
		func(ctx context.Context, ends probes.Ends) (Trace, error) { return asked.run(ctx, ends, direction.To) },
		func() (Trace, error) { return back.Ask(ctx, direction.Path, asked) })
}

type request struct {
	Method string `json:"method"`
	Flow   int    `json:"flow"`
}

func (r request) run(ctx context.Context, ends probes.Ends, target *site.Node) (Trace, error) {
	if r.Flow < 0 || r.Flow > MaxFlow || !slices.Contains([]string{UDP, TCP, ICMP}, r.Method) {
		return Trace{}, row.Fail(row.Denied, "cannot trace flow %d by %q; flows are 0 to %d, by udp, tcp or icmp", r.Flow, r.Method, MaxFlow)
	}
	port := target.Port.First
	if target.Offers == site.OffersPing && port == site.AgentPort {
		port = httpsPort
	}
	return Flow{Ends: ends, Method: r.Method, Port: port, Number: r.Flow}.Run(ctx)
}

var back = peer.Service[request, Trace]{Name: "trace", Longest: 45 * time.Second, PerMinute: 240}

// Offer lets a peer ask for the route back to itself.
func Offer() peer.Offer {
	return back.Offer(func(ctx context.Context, asker peer.Asker, asked request) (Trace, error) {
		return asked.run(ctx, asker.Ends(), asker.Back.To)
	})
}
