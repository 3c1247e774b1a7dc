package tuning_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/tests/lab"
)

func TestAFarAgentIsReadAuditedAndSeenToChange(t *testing.T) {
	l, near, far := lab.StartFile(t, "study1"), home.In(t.TempDir()), home.In(t.TempDir())
	for _, h := range []home.Home{near, far} {
		require.NoError(t, home.Write(h.SiteFile, fmt.Appendf(nil,
			"nodes: {a: {address: %s}, b: {address: %s}}\npaths: [{between: [a, b], capacity: 25M}]", l.IPv4("a"), l.IPv4("b"))))
	}
	probe := func() []row.Row {
		require.NoError(t, os.RemoveAll(near.Node("due")))
		rows, err := row.Decode([]byte(l.Run("a", lab.Longhaul(t), "probe", "tuning", "--site", near.SiteFile)))
		require.NoError(t, err)
		return rows
	}
	assert.Equal(t, row.Refused, row.Only[row.Tuning](probe())[1].Status, "a far agent that is down is a row")

	l.Serve("b", site.AgentPort, lab.Longhaul(t), "agent", "--site", far.SiteFile)
	first, settings := probe(), map[string]string{}
	for _, setting := range row.Only[row.Setting](first) {
		settings[setting.Node+" "+setting.Name] = setting.Value
	}
	assert.Subset(t, settings, map[string]string{"b net.ipv4.tcp_rmem": "4096 87380 174760", "b nic.name": "eth0", "b nic.mtu": "1500", "b nic.driver": "veth"})
	assert.Regexp(t, `^3\.\d+`, settings["b version.iperf3"])
	assert.Equal(t, 2, *row.Only[row.Tuning](first)[1].Faults)
	assert.Len(t, probe(), 2, "settings that have not changed are not written again")

	conf := l.Run("a", lab.Longhaul(t), "audit", "b", "--site", near.SiteFile)
	assert.Contains(t, conf, "\nnet.ipv4.tcp_rmem = 4096 87380 2097152\n")
	assert.Contains(t, conf, "\nnet.ipv4.tcp_wmem = 4096 16384 2097152\n")

	require.NoError(t, l.Sysctl("b", "net.ipv4.tcp_rmem", "4096 87380 2097152"))
	changed := probe()
	events := row.Only[row.Event](changed)
	require.Len(t, events, 1)
	assert.Equal(t, row.TuningChange, events[0].Kind)
	assert.Equal(t, "Settings changed on b: net.ipv4.tcp_rmem from 4096 87380 174760 to 4096 87380 2097152.", events[0].Summary)
	severities := map[string]row.Severity{}
	for _, finding := range row.Only[row.Finding](changed) {
		severities[finding.Setting] = finding.Severity
	}
	assert.Subset(t, severities, map[string]row.Severity{"net.ipv4.tcp_rmem": row.SeverityOK, "net.ipv4.tcp_wmem": row.SeverityFault})
	assert.Empty(t, row.Only[row.Event](probe()))
}
