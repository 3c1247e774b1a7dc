package throughput

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"syscall"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
)

// Offer describes the far end of one test.
type Offer struct {
	// Node is this end. It gives the ports to choose from and the interface.
	Node    *site.Node
	Address netip.Addr
	Profile site.Profile
	// Netdata is the URL of this host's netdata, if it has one.
	Netdata string
	// File, for a disk-to-disk test, is what this end reads if it sends and writes if it receives.
	File string
}

// Server is an iperf3 server for one test.
type Server struct {
	Port int

	offer   Offer
	process *process
}

// Serve checks the profile against this host, starts a server on the node's first
// free test port, and returns once it listens. The server ends with its test,
// with ctx, or after Longest(profile), whichever comes first.
func Serve(ctx context.Context, offer Offer) (*Server, error) {
	if err := Check(offer.Profile, offer.Node.Name); err != nil {
		return nil, err
	}
	port, err := freePort(offer.Address, offer.Node)
	if err != nil {
		return nil, err
	}
	flag, family := familyOf(offer.Address)
	args := append([]string{"--server", "--one-off", "--json", "--interval", "0", flag, "--port", strconv.Itoa(port)},
		endArguments(probes.Origin{Source: offer.Address, Interface: offer.Node.Interface}, offer.File)...)
	ctx, end := context.WithTimeout(ctx, Longest(offer.Profile))
	p, err := startIperf3(ctx, args, socketFilter{family: family, state: stateEstablished, local: port}, offer.Profile.Duration.Std())
	if err != nil {
		end()
		return nil, err
	}
	go func() {
		<-p.done
		end()
	}()
	if err := awaitListener(p, socketFilter{family: family, state: stateListen, local: port}, offer.Address); err != nil {
		end()
		return nil, err
	}
	return &Server{Port: port, offer: offer, process: p}, nil
}

// Wait returns once the server has ended, with what this end saw.
func (s *Server) Wait(ctx context.Context) Evidence {
	<-s.process.done
	return s.process.evidence(ctx, s.offer.Netdata, s.offer.File)
}

func freePort(address netip.Addr, node *site.Node) (int, error) {
	for port := node.TestPorts.First; port <= node.TestPorts.Last; port++ {
		listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(netip.AddrPortFrom(address, uint16(port))))
		if err == nil {
			return port, listener.Close()
		}
		if !errors.Is(err, syscall.EADDRINUSE) {
			return 0, row.Fail(row.ToolFailed, "%s cannot listen for a test: %v", node.Name, err)
		}
	}
	return 0, row.Fail(row.Busy, "all of %s's test ports, %s, are in use; free one, or change its test_ports", node.Name, node.TestPorts)
}

// awaitListener asks the kernel, since a trial connection would use up the server's one test.
func awaitListener(p *process, filter socketFilter, address netip.Addr) error {
	for {
		listeners, err := filter.sockets()
		if err != nil {
			return err
		}
		for _, listener := range listeners {
			if listener.local == address.WithZone("") {
				return nil
			}
		}
		select {
		case <-p.done:
			return cmp.Or(p.run.Err(), errors.New("iperf3 ended before it listened"))
		case <-time.After(2 * time.Millisecond):
		}
	}
}
