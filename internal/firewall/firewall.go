// Package firewall says what a node's firewall must let through.
package firewall

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes/trace"
)

// Rule lets one kind of traffic in from some hosts, or out to them. No hosts means any.
type Rule struct {
	Out             bool
	Protocol, Ports string
	Hosts           []string
	Purpose         string
}

// OfMachine lists all that this machine needs: its way to or from the hub, then the rules of its nodes.
func OfMachine(s *site.Site, local []*site.Node) (rules []Rule) {
	if hub, err := url.Parse(s.Membership.Hub); err == nil && s.OnPartner() {
		rules = append(rules, Rule{true, "tcp", cmp.Or(hub.Port(), "443"), []string{hub.Hostname()}, "the hub"})
	} else if port := s.Services.Partners; port.Listen != site.DefaultServices().Partners.Listen {
		rules = append(rules, Rule{false, "tcp", strconv.Itoa(port.Port), nil, "joined nodes"})
	}
	return append(rules, OfNodes(s, local...)...)
}

// OfNodes lists what the paths of some nodes need.
func OfNodes(s *site.Site, nodes ...*site.Node) (rules []Rule) {
	for _, node := range nodes {
		for _, path := range s.PathsOf(node) {
			for _, rule := range pathRules(path, node) {
				rules = merge(rules, rule)
			}
		}
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return strings.Compare(a.way(), b.way()) })
	return rules
}

func pathRules(path *site.Path, node *site.Node) (rules []Rule) {
	starts, other := node == path.Near, path.Near
	if starts {
		other = path.Far
	}
	add := func(out bool, protocol, ports, purpose string) {
		if hosts := strings.Fields(other.Host(path.Family)); out || !node.NAT {
			rules = append(rules, Rule{out, protocol, ports, hosts, purpose})
		}
	}
	switch far := path.Far; far.Offers {
	case site.OffersAgent:
		add(starts, "tcp", far.Port.String(), "the agent")
		add(starts, "tcp", far.TestPorts.String(), "tests")
		add(starts, "udp", far.TestPorts.String(), "tests")
	case site.OffersIperf3:
		add(true, "tcp", far.Port.String(), "tests")
		add(true, "udp", far.Port.String(), "tests")
	}
	icmp := map[row.Family]string{row.IPv4: "icmp", row.IPv6: "icmpv6"}[path.Family]
	for _, out := range []bool{true, false} {
		if !out && other.Offers != site.OffersAgent {
			continue
		}
		if add(out, icmp, "echo-request", "pings"); path.Trace == "udp" {
			add(out, "udp", strconv.Itoa(trace.UDPPort), "traces")
		}
	}
	return rules
}

func merge(rules []Rule, rule Rule) []Rule {
	i := slices.IndexFunc(rules, func(r Rule) bool { return r.Out == rule.Out && r.Protocol == rule.Protocol && r.Ports == rule.Ports })
	switch {
	case i < 0:
		return append(rules, rule)
	case len(rule.Hosts) == 0 || len(rules[i].Hosts) == 0:
		rules[i].Hosts = nil
	case !slices.Contains(rules[i].Hosts, rule.Hosts[0]):
		rules[i].Hosts = append(rules[i].Hosts, rule.Hosts[0])
	}
	return rules
}

func (r Rule) way() string {
	if r.Out {
		return "out"
	}
	return "in"
}

// Print lays rules out for whoever runs the firewall.
func Print(out io.Writer, rules []Rule) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ALLOW\tPROTOCOL\tPORT\tFOR\tOTHER END")
	for _, r := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.way(), r.Protocol, r.Ports, r.Purpose, cmp.Or(strings.Join(r.Hosts, ", "), "any"))
	}
	fmt.Fprintln(table, "Also allow the answers, ICMP errors among them (established and related).")
	return table.Flush()
}
