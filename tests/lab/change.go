package lab

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"
)

func (l *Lab) end(from, to string) (*end, error) {
	for _, e := range l.host(from).ends {
		if e.peer.host.name == to {
			return e, nil
		}
	}
	return nil, fmt.Errorf("the lab has no link between %s and %s", from, to)
}

// Cut makes a link lose everything, both ways. Nothing routes round it, and no ICMP tells of it.
func (l *Lab) Cut(a, b string) error {
	return l.readdress(a, b, func(*end) net.HardwareAddr { return net.HardwareAddr{2, 0, 0, 0, 0, 0} })
}

// Mend undoes Cut.
func (l *Lab) Mend(a, b string) error {
	return l.readdress(a, b, func(e *end) net.HardwareAddr { return e.peer.mac })
}

func (l *Lab) readdress(a, b string, mac func(*end) net.HardwareAddr) error {
	near, err := l.end(a, b)
	if err != nil {
		return err
	}
	for _, e := range []*end{near, near.peer} {
		err = errors.Join(err, e.host.do(func() error { return e.setNeighbour(mac(e)) }))
	}
	return err
}

// Route sends traffic for the last host along the hosts given, in that direction only.
func (l *Lab) Route(hosts ...string) error {
	// From the far end back, so that no packet meets a loop.
	for i := len(hosts) - 2; i >= 0; i-- {
		e, err := l.end(hosts[i], hosts[i+1])
		if err != nil {
			return err
		}
		if err := e.host.route(l.host(hosts[len(hosts)-1]), []*end{e}); err != nil {
			return err
		}
	}
	return nil
}

// Change reshapes one direction of a link.
func (l *Lab) Change(from, to string, change func(*Shape)) error {
	l.changing.Lock()
	defer l.changing.Unlock()
	e, err := l.end(from, to)
	if err != nil {
		return err
	}
	if e.port == plain {
		return fmt.Errorf("the link between %s and %s has no shape to change; give it a delay in the scenario", from, to)
	}
	change(&e.shape)
	return l.relay.Reshape(e.port, e.shape)
}

// Play takes the scenario's timed steps, counting from now, and returns after the last.
func (l *Lab) Play(ctx context.Context) error {
	start := time.Now()
	for _, step := range l.scenario.Steps {
		if step.At == 0 {
			continue
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(step.At.Std() - time.Since(start)):
		}
		if err := l.apply(step); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lab) applyFirstSteps() (err error) {
	for _, step := range l.scenario.Steps {
		if step.At == 0 {
			err = errors.Join(err, l.apply(step))
		}
	}
	return err
}

func (l *Lab) apply(step Step) error {
	err := l.Route(step.Route...)
	if step.Cut[0] != "" {
		err = errors.Join(err, l.Cut(step.Cut[0], step.Cut[1]))
	}
	if step.Mend[0] != "" {
		err = errors.Join(err, l.Mend(step.Mend[0], step.Mend[1]))
	}
	if step.Change[0] != "" {
		err = errors.Join(err, l.Change(step.Change[0], step.Change[1], step.reshape))
	}
	if step.BothWays {
		step.BothWays, step.Route = false, slices.Clone(step.Route)
		slices.Reverse(step.Route)
		slices.Reverse(step.Change[:])
		err = errors.Join(err, l.apply(step))
	}
	return err
}

func (s Step) reshape(shape *Shape) {
	if s.Delay != nil {
		shape.Delay = *s.Delay
	}
	if s.Loss != nil {
		shape.Loss = *s.Loss
	}
	if s.Rate != nil {
		shape.Rate = *s.Rate
	}
}
