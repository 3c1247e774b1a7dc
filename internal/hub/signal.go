package hub

import (
	"context"
	"sync"
	"time"

	"longhaul/internal/api"
)

// Signal wakes the requests that wait for something to change. Its zero value is ready.
type Signal struct {
	lock    sync.Mutex
	changed chan struct{}
}

// Notify makes every waiter look again.
func (s *Signal) Notify() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

func (s *Signal) next() <-chan struct{} {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// Await calls ready now and after each Notify, until it says yes or fails. After
// api.LongPoll it returns nil all the same, and the caller asks again.
func (s *Signal) Await(ctx context.Context, ready func() (bool, error)) error {
	timeout := time.After(api.LongPoll)
	for {
		changed := s.next()
		if done, err := ready(); done || err != nil {
			return err
		}
		select {
		case <-changed:
		case <-timeout:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
