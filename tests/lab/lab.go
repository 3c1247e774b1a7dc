// Package lab builds a small wide-area network from anonymous network namespaces, with no route out.
package lab

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"sync"

	"longhaul/tests/lab/relay"
)

const maxLinks = 250

// Lab is a running network. Its methods panic on the name of a host that it lacks.
type Lab struct {
	scenario Scenario
	hosts    map[string]*host
	middle   namespace // holds the relay's halves of the shaped links
	ports    []*os.File
	relay    *relay.Relay
	changing sync.Mutex
}

type host struct {
	Host
	namespace
	name string
	ends []*end
}

// Build makes the network. It takes root, or a user namespace such as `unshare -Urnm` gives.
func Build(scenario Scenario) (*Lab, error) {
	l := &Lab{scenario: scenario, hosts: map[string]*host{}}
	for _, stage := range []func() error{l.addHosts, l.addLinks, l.startRelay, l.addRules, l.installRoutes, l.applyFirstSteps} {
		if err := stage(); err != nil {
			return nil, errors.Join(fmt.Errorf("building the lab: %w", err), l.Close())
		}
	}
	return l, nil
}

func (l *Lab) addHosts() (err error) {
	if count := len(l.scenario.Links); count == 0 || count > maxLinks {
		return fmt.Errorf("the scenario has %d links; give it 1 to %d", count, maxLinks)
	}
	if l.middle, err = newNamespace(map[string]string{"net.ipv6.conf.default.disable_ipv6": "1"}); err != nil {
		return err
	}
	for _, link := range l.scenario.Links {
		for _, name := range link.Between {
			if l.hosts[name] != nil {
				continue
			}
			h := &host{Host: l.scenario.Hosts[name], name: name}
			l.hosts[name] = h
			if h.namespace, err = newNamespace(h.sysctls()); err != nil {
				return fmt.Errorf("host %s: %w", name, err)
			}
		}
	}
	for name := range l.scenario.Hosts {
		if l.hosts[name] == nil {
			return fmt.Errorf("host %s is on no link; add one, or remove it", name)
		}
	}
	return nil
}

func (l *Lab) namespaces() []*os.File {
	files := []*os.File{l.middle.file}
	for _, h := range l.hosts {
		files = append(files, h.file)
	}
	return files
}

func (l *Lab) startRelay() (err error) {
	if l.relay, err = relay.Start(l.ports, l.namespaces(), l.scenario.Seed); err != nil {
		return err
	}
	for _, h := range l.hosts {
		for _, e := range h.ends {
			if e.port != plain {
				err = errors.Join(err, l.relay.Reshape(e.port, e.shape))
			}
		}
	}
	return err
}

// Close ends every process in the lab and removes it. The death of the calling process does the same.
func (l *Lab) Close() (err error) {
	for _, file := range slices.Concat(l.ports, l.namespaces()) {
		_ = file.Close() // nil where Build stopped early
	}
	if l.relay != nil {
		err = l.relay.Close()
	}
	return err
}

func (l *Lab) host(name string) *host {
	if l.hosts[name] == nil {
		panic("the lab has no host " + name)
	}
	return l.hosts[name]
}

// IPv4 is the address of a host's first interface, eth0, which it also sends from.
// The nth link of the scenario has 198.18.n.1 and 198.18.n.2, counting from 1.
func (l *Lab) IPv4(host string) string { return l.host(host).ends[0].addresses[0].String() }

// IPv6 is like IPv4, with 2001:db8:n::1 and 2001:db8:n::2.
func (l *Lab) IPv6(host string) string { return l.host(host).ends[0].addresses[1].String() }

// Addresses are all that a host has: IPv4 then IPv6 of eth0, then of eth1, and so on.
func (l *Lab) Addresses(host string) []string {
	var addresses []string
	for _, e := range l.host(host).ends {
		addresses = append(addresses, e.addresses[0].String(), e.addresses[1].String())
	}
	return addresses
}

// targetRanges are answered by the host that has Targets.
var targetRanges = [2]netip.Prefix{netip.MustParsePrefix("198.19.0.0/16"), netip.MustParsePrefix("2001:db8:ffff::/64")}

// Target is the nth IPv4 address of the host that has Targets, from 0. It also answers for 2001:db8:ffff::/64.
func Target(n int) string { return fmt.Sprintf("198.19.%d.%d", n/250, n%250+1) }
