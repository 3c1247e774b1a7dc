package peer

import (
	"net/netip"
	"sync"
	"time"

	"longhaul/internal/row"
)

const (
	maxConnections           = 1024
	maxConnectionsPerAddress = 32
)

// limits counts what askers use. Its zero value is ready.
type limits struct {
	lock        sync.Mutex
	connections map[netip.Addr]int
	total       int
	minute      time.Time
	requests    map[requester]int
}

type requester struct {
	direction row.Direction
	service   string
}

// enter counts a connection until leave is called.
func (l *limits) enter(address netip.Addr) (leave func(), admitted bool) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.total >= maxConnections || l.connections[address] >= maxConnectionsPerAddress {
		return nil, false
	}
	if l.connections == nil {
		l.connections = map[netip.Addr]int{}
	}
	l.total++
	l.connections[address]++
	return func() {
		l.lock.Lock()
		defer l.lock.Unlock()
		l.total--
		if l.connections[address]--; l.connections[address] == 0 {
			delete(l.connections, address)
		}
	}, true
}

// allow counts a request against its service's rate.
func (l *limits) allow(direction row.Direction, terms Terms) bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	if time.Since(l.minute) >= time.Minute {
		l.minute, l.requests = time.Now(), map[requester]int{}
	}
	key := requester{direction: direction, service: terms.Name}
	l.requests[key]++
	return l.requests[key] <= terms.PerMinute
}
