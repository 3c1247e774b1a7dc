package firewall_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/firewall"
	"longhaul/internal/site"
)

func TestRulesFollowWhoStartsEachPath(t *testing.T) {
	s, err := site.Parse(`
services: {partners: {listen: 0.0.0.0}}
nodes:
  campus: {address: 192.0.2.1}
  lab: {address: 192.0.2.2, test_ports: 6000-6003}
  mirror: {address: 192.0.2.3, offers: iperf3}
paths: [{between: [campus, lab]}, {between: [lab, mirror], trace: tcp}]`)
	require.NoError(t, err)
	var printed strings.Builder
	require.NoError(t, firewall.Print(&printed, firewall.OfMachine(s, []*site.Node{s.Nodes["lab"]})))
	assert.Equal(t, `ALLOW  PROTOCOL  PORT          FOR           OTHER END
in     tcp       8472          joined nodes  any
in     tcp       8471          the agent     192.0.2.1
in     tcp       6000-6003     tests         192.0.2.1
in     udp       6000-6003     tests         192.0.2.1
in     icmp      echo-request  pings         192.0.2.1
in     udp       33434         traces        192.0.2.1
out    icmp      echo-request  pings         192.0.2.1, 192.0.2.3
out    udp       33434         traces        192.0.2.1
out    tcp       5201          tests         192.0.2.3
out    udp       5201          tests         192.0.2.3
Also allow the answers, ICMP errors among them (established and related).
`, printed.String())
}
