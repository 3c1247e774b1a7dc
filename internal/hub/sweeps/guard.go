package sweeps

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// The default limits lie well past what a full queue does to an ordinary path.
const (
	defaultLossPct = 25
	defaultAddedMs = 500
)

// stretch gives when the run's next test may start, and when it must have started; the latter is zero if there is no end.
func (r *run) stretch(s *site.Site, spec *site.Sweep) (opens, lastStart time.Time) {
	now, hours := time.Now(), spec.Hours
	if !hours.Stated() {
		if hours = site.QuietHours(); !r.Scheduled {
			return now, time.Time{}
		}
	}
	length, _ := r.cost(r.cell(), 0)
	opens, closes := hours.Next(s, now, length)
	if closes.IsZero() {
		return opens, closes
	}
	return opens, closes.Add(-length)
}

func isNow(opens time.Time) bool { return !opens.IsZero() && !opens.After(time.Now()) }

// guard says what holds back a run's next test. It stops a run that could never go on.
func (d *desk) guard(ctx context.Context, r *run, step *api.SweepStep) error {
	s := d.hub.Site()
	spec, path, err := r.find(s)
	if err != nil {
		r.stop("site", row.Figures{"problem": err.Error()})
		return nil
	}
	_, bytes := r.cost(r.cell(), 0)
	if bytes = cmp.Or(bytes, r.LargestTest); bytes > path.Budget {
		r.stop("too_large", row.Figures{"value": int64(bytes), "limit": int64(path.Budget)})
		return nil
	}
	paused, err := d.pauses.Read()
	if err != nil {
		return err
	}
	left, err := d.hub.BudgetLeft(ctx, path, time.Now())
	today, _ := s.Day(time.Now())
	opens, _ := r.stretch(s, spec)
	_, step.Paused = paused.Holding(r.cell().Direction)
	step.OutsideHours, step.OverBudget = !isNow(opens), min(left, path.Budget-r.spentOn(today)) < max(bytes, 1)
	return err
}

// find looks a run up in the site file as it stands.
func (r *run) find(s *site.Site) (*site.Sweep, *site.Path, error) {
	_, spec, err := s.Sweep(r.Sweep)
	if err != nil {
		return nil, nil, err
	}
	direction, err := s.Direction(r.Headings[0].Direction)
	if err != nil {
		return nil, nil, err
	}
	return spec, direction.Path, direction.Path.Far.CheckSweeps()
}

// describeHold words the tab's reason for holding a run back.
func (r *run) describeHold(s *site.Site, reason string) string {
	spec, path, err := r.find(s)
	if err != nil {
		return err.Error()
	}
	local := func(t time.Time) string { return t.In(s.Zone()).Format("Mon 2 Jan 15:04 MST") }
	switch reason {
	case "paused":
		return "Waiting, because tests are paused; `longhaul resume` ends that"
	case "budget":
		_, tomorrow := s.Day(time.Now())
		return fmt.Sprintf("Waiting until %s, because today's budget of %s has no room for the next test", local(tomorrow), path.Budget)
	case "hours":
		if opens, _ := r.stretch(s, spec); !opens.IsZero() {
			return "Waiting for its hours, which begin " + local(opens)
		}
		return "Waiting for its hours, in which no test fits for a year; widen them"
	}
	return "Waiting: " + reason
}

// weigh sets what a test did to the path beside the sweep's limits.
func weigh(test row.Throughput, limits site.StopLimits, step *api.SweepStep) {
	own := test.LossPct
	if test.EfficiencyPct != nil {
		own = new(100 - *test.EfficiencyPct)
	}
	pings := cmp.Or(test.LoadedLossPct, own)
	step.LossPct, step.LossLimitPct = max(orZero(pings), orZero(test.LossPct)), float64(limits.Loss)
	if limits.Loss == 0 {
		// Hosts that limit ICMP lose pings, and bursts lose a test's own packets, with no harm to others. Both together are harm.
		step.LossPct, step.LossLimitPct = min(orZero(pings), orZero(cmp.Or(own, pings))), defaultLossPct
	}
	step.RTTMs, step.RTTLimitMs = orZero(cmp.Or(test.LoadedRTTMedianMs, test.TCPRTTMs)), unit.Milliseconds(limits.RTT.Std())
	if limits.RTT == 0 {
		// With no idle ping, allow for a long terrestrial path.
		step.RTTLimitMs = 2*cmp.Or(orZero(test.IdleRTTMedianMs), 300) + defaultAddedMs
	}
}
