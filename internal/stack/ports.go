package stack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"syscall"

	"longhaul/internal/site"
)

// port is something that a service binds, with the site file's key that moves it.
type port struct{ network, address, key string }

func (v Service) ports(ctx context.Context, s Stack) []port {
	if v.listener != nil {
		return []port{{"tcp", v.listener(&s.Site.Services).Address(), "services." + v.Name}}
	}
	var ports []port
	for _, name := range site.Names(s.Site.Uplinks) {
		if flows := s.Site.Uplinks[name].Flows; flows != nil {
			ports = append(ports, port{"udp", flows.Address(), "uplinks." + name + ".flows"})
		}
	}
	local := s.Site.Local(ctx)
	for _, path := range s.Site.Paths {
		for _, node := range []*site.Node{path.Near, path.Far} {
			if !slices.Contains(local, node) {
				continue
			}
			address, err := node.Resolve(ctx, path.Family)
			agent := port{"tcp", netip.AddrPortFrom(address, uint16(node.Port.First)).String(), "nodes." + node.Name}
			if err == nil && !slices.Contains(ports, agent) {
				ports = append(ports, agent)
			}
		}
	}
	return ports
}

// CheckPorts says why a service that is not running could not listen.
func (v Service) CheckPorts(ctx context.Context, s Stack) (failed error) {
	for _, p := range v.ports(ctx, s) {
		var socket io.Closer
		var err error
		if p.network == "udp" {
			socket, err = net.ListenPacket(p.network, p.address)
		} else {
			socket, err = net.Listen(p.network, p.address)
		}
		switch {
		case err == nil:
			_ = socket.Close()
		case errors.Is(err, syscall.EADDRINUSE):
			failed = errors.Join(failed, fmt.Errorf(
				"%s needs %s %s, and another program has it; stop that one (`ss -lntup` names it), or set %s.port in the site file",
				v.Name, p.network, p.address, p.key))
		case v.listener != nil || p.network == "udp": // the agent waits for an address that is not up yet
			failed = errors.Join(failed, fmt.Errorf("%s cannot %w; change %s in the site file", v.Name, err, p.key))
		}
	}
	return failed
}
