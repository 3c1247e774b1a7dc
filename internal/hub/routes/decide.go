package routes

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"longhaul/internal/analysis/route"
	"longhaul/internal/api"
	"longhaul/internal/hub"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/unit"
	"longhaul/probes/trace"
)

// jobLife drops the job of a node that is away, whose traces would no longer be fresh.
const jobLife = 2 * time.Hour

// decide carries out a decision. One whose case has moved on is passed over.
func (r *routes) decide(request *http.Request, decision api.RouteDecision) (none hub.None, err error) {
	direction, err := r.hub.Site().Direction(decision.Direction)
	if err != nil {
		return none, api.Refuse(http.StatusBadRequest, "%v", err)
	}
	story, err := r.apply(request.Context(), direction, decision)
	if story == nil || err != nil {
		return none, err
	}
	return none, r.tell(request.Context(), direction, story)
}

// apply gives the story whose event is to be written, if there is one. The event
// is written outside the lock; should that fail, each later stage writes it again.
func (r *routes) apply(ctx context.Context, direction site.Direction, decision api.RouteDecision) (*route.Story, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	w, err := r.load(direction.Direction)
	if err != nil {
		return nil, err
	}
	var told *route.Story
	switch action := decision.Action; {
	case w.Costing != nil && w.Costing.ID == decision.ID:
		told, err = w.Story, r.cost(ctx, w, direction, action)
	case w.Tracing == nil || w.Tracing.ID != decision.ID:
		return nil, nil
	case action == api.RouteLook || action == api.RouteSurvey:
		err = r.trace(w.Tracing, decision)
	case action == api.RouteRecord && w.Tracing.Stage == api.RouteChanged:
		err = r.record(ctx, w, direction, time.Duration(decision.HoldDownMinutes*float64(time.Minute)))
		told = w.Story
	case action == api.RouteClose:
		w.endTracing()
	default:
		err = refuse(action, w.Tracing)
	}
	if err != nil {
		return nil, err
	}
	return told, r.save(w)
}

func refuse(action api.RouteAction, i *inquiry) error {
	return api.Refuse(http.StatusBadRequest, "%q is not an action for a case at the stage %s", action, i.Stage)
}

func (r *routes) trace(i *inquiry, decision api.RouteDecision) error {
	if decision.Flows < 1 || decision.Flows > trace.MaxFlow+1 {
		return api.Refuse(http.StatusBadRequest, "cannot trace %d flows; give flows from 1 to %d", decision.Flows, trace.MaxFlow+1)
	}
	if decision.Action == api.RouteSurvey {
		i.Surveys++
	}
	i.Again = false
	return r.queue(i, decision.Action, &api.Job{Kind: api.TraceJob, Flows: trace.FirstFlows(decision.Flows)})
}

// queue makes a case wait, for a job if there is one.
func (r *routes) queue(i *inquiry, asked api.RouteAction, job *api.Job) error {
	i.Asked, i.AskedAt, i.Job = asked, time.Now(), "route-"+i.ID
	i.move(api.RouteWaiting)
	if job == nil {
		return nil
	}
	job.ID, job.Direction, job.Trigger, job.Expires = i.Job, i.Direction, row.FollowUp, time.Now().Add(jobLife)
	_, err := r.hub.Jobs.Queue(*job)
	return err
}

func (r *routes) record(ctx context.Context, w *watch, direction site.Direction, holdDown time.Duration) (err error) {
	onset, change := w.Tracing.Onset, w.Book.Switch(w.Tracing.Survey)
	if !w.Story.Continue(onset, change, holdDown) {
		w.Story = route.NewStory(w.Direction, onset, change)
		if w.Story.Cost, err = r.costOf(ctx, direction, onset, nil); err != nil {
			return err
		}
	}
	w.Since, w.Costing = onset, newInquiry(w.Direction, api.RouteRecorded, onset)
	w.endTracing()
	r.level(direction.Path.Out().Direction).Settle()
	r.redraw(w, onset)
	return nil
}

// cost leaves a flapping route's figures as they were, since what follows is a blend of routes.
func (r *routes) cost(ctx context.Context, w *watch, direction site.Direction, action api.RouteAction) (err error) {
	i := w.Costing
	switch {
	case action == api.RouteClose || w.Story.Count > 1:
	case action == api.RouteTest:
		job, err := r.followUp(ctx, direction)
		if err != nil {
			return err
		}
		return r.queue(i, action, job)
	case action == api.RouteCost:
		w.Story.Cost, err = r.costOf(ctx, direction, i.Onset, row.Only[row.Throughput](r.jobRows(i.Job)))
	default:
		err = refuse(action, i)
	}
	w.Costing = nil
	return err
}

// followUp is nil for a path that is not tested, or whose budget would not bear a test at its last rate.
func (r *routes) followUp(ctx context.Context, direction site.Direction) (*api.Job, error) {
	if !direction.Path.Tested() {
		return nil, nil
	}
	left, err := r.hub.BudgetLeft(ctx, direction.Path, time.Now())
	if err != nil {
		return nil, err
	}
	tests, err := r.tests(ctx, direction, time.Now())
	rate := float64(direction.Capacity())
	if len(tests) > 0 {
		rate = *tests[len(tests)-1].BPS
	}
	profile := r.hub.Site().Profiles[direction.Path.Profiles[0]]
	if err != nil || float64(left) <= rate/8*profile.Duration.Std().Seconds() {
		return nil, err
	}
	return &api.Job{Kind: api.ThroughputJob}, nil
}

// tests gives the successful scheduled tests of the path's first profile in the week before a time.
func (r *routes) tests(ctx context.Context, direction site.Direction, before time.Time) ([]row.Throughput, error) {
	return store.Select[row.Throughput](ctx, r.hub.Store, store.Filter{
		From: before.Add(-7 * unit.Day), To: before, Direction: direction.Direction, Trigger: row.Schedule,
		Equal: map[string]string{"profile": direction.Path.Profiles[0]}, Fields: []string{"bps"},
	})
}

func (r *routes) costOf(ctx context.Context, direction site.Direction, onset time.Time, followUp []row.Throughput) (route.Cost, error) {
	tests, err := r.tests(ctx, direction, onset)
	if err != nil {
		return route.Cost{}, err
	}
	pings, err := store.Select[row.Latency](ctx, r.hub.Store, store.Filter{
		From: onset.Add(-time.Hour), To: onset.Add(time.Hour), Direction: direction.Path.Out().Direction, Trigger: row.Schedule,
	})
	followUp = slices.DeleteFunc(followUp, func(test row.Throughput) bool { return test.Direction != direction.Direction })
	return route.CostOf(onset, pings, append(tests, followUp...)), err
}

func (r *routes) tell(ctx context.Context, direction site.Direction, story *route.Story) error {
	places := r.names.places(ctx, r.hub.Site(), direction.Path, story.Addresses())
	if err := r.hub.Record(ctx, story.Event(places)); err != nil {
		return fmt.Errorf("recording the change of %s: %w", direction, err)
	}
	return nil
}
