package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/tests/stack/stacktest"
)

const partnersSite = `
services: {partners: {listen: 0.0.0.0, port: %d}}
nodes:
  a: {address: 198.18.1.1}
  b: {address: 198.18.2.1}
  c: {address: 198.18.3.1}
  d: {nat: true}
groups: {partners: [b, c, d]}
paths:
  - mesh: partners
  - between: [a, d]
profiles: {brief: {duration: 1s, rate: 1M}}
# A probe that finds its far end not yet started comes round again.
schedule: {tick: 3s, pings: 2, throughput: 1m, trace: 15s, one_way: 15s, mtu: 15s}
notices: {webhooks: {chat: {url: "http://127.0.0.1:9/hush"}}}
`

func TestThreePartnersJoinAndMeasureEveryDirection(t *testing.T) {
	t.Parallel()
	hub := stacktest.NewFromFile(t, "partners")
	hub.Write(fmt.Sprintf(partnersSite, 8472))
	hub.Run("up")
	nodes := map[string]*stacktest.Site{"b": hub.Partner("b"), "c": hub.UnprivilegedPartner("c"), "d": hub.Partner("d")}
	said := joinAll(t, hub, nodes)
	assert.Regexp(t, `in +tcp +8471 +the agent +any`, said["b"], "d may call from anywhere")
	assert.Contains(t, said["c"], "without root it can test only with")
	assert.NotRegexp(t, `(?m)^in `, said["d"])

	hub.AwaitRows(8, "SELECT last(bps) FROM throughput WHERE ok = 1 GROUP BY src, dst")
	for _, column := range []string{"last(hops) FROM route", "last(ok) FROM one_way", "last(ok) FROM path_mtu"} {
		hub.AwaitRows(8, "SELECT "+column+" WHERE ok = 1 GROUP BY src, dst")
	}
	hub.AwaitRows(4, "SELECT last(rtt_median_ms) FROM latency WHERE ok = 1 GROUP BY src, dst")
	hub.AwaitRows(4, `SELECT last(value) FROM setting WHERE "name" = 'nic.mtu' GROUP BY node`)
	assert.Empty(t, hub.Query("SELECT * FROM throughput WHERE (src = 'd' OR dst = 'd') AND node != 'd'"), "d starts both directions")
	assert.Contains(t, hub.Run("test", "c", "d"), "c → d: ", "a job reaches the node behind NAT")
	for _, measurement := range []string{"host_nic", "host_tcp", "host_cpu", "host_disk", "tool_output", "finding"} {
		hub.AwaitRows(1, "SELECT * FROM "+measurement+" WHERE node = 'd' LIMIT 1")
	}

	assert.Equal(t, []string{"netdata true", "telegraf true", "supervisor true"}, servicesOf(nodes["b"]))
	// The unprivileged node has netdata only where the system does, since it cannot read root's cache.
	assert.Equal(t, []string{"telegraf true", "supervisor true"},
		slices.DeleteFunc(servicesOf(nodes["c"]), func(service string) bool { return service == "netdata true" }))
	assert.Regexp(t, `ok +joined`, nodes["d"].Run("doctor"))

	followAMove(t, hub, nodes["d"])

	hub.Run("revoke", "d")
	assert.Contains(t, nodes["d"].Status().HubProblem, "the hub has revoked d")
	hub.Await(func(c *assert.CollectT) {
		refusal, _ := nodes["d"].Try("test", "d", "b")
		assert.Contains(c, refusal, "d is revoked")
	})
	assert.Contains(t, nodes["c"].Run("down"), "Longhaul is down")
}

func servicesOf(node *stacktest.Site) (services []string) {
	for _, service := range node.Status().Services {
		services = append(services, fmt.Sprint(service.Name, " ", service.Up))
	}
	return services
}

func joinAll(t *testing.T, hub *stacktest.Site, nodes map[string]*stacktest.Site) map[string]string {
	said := map[string]string{}
	var joining sync.WaitGroup
	var lock sync.Mutex
	for name, node := range nodes {
		invitation := hub.Run("invite", name)
		joining.Go(func() {
			printed, err := node.Join(invitation)
			assert.NoError(t, err, printed)
			again, _ := node.Join(invitation)
			assert.Contains(t, again, "this invitation has been used")
			lock.Lock()
			defer lock.Unlock()
			said[name] = printed
		})
	}
	joining.Wait()
	require.False(t, t.Failed())
	return said
}

// followAMove moves the hub's port while a node is cut off, so that the node must be told by hand, with a backlog.
func followAMove(t *testing.T, hub, cutOff *stacktest.Site) {
	require.NoError(t, hub.Lab.Cut("nat", "core"))
	cut := time.Now()
	hub.Write(fmt.Sprintf(partnersSite, 8473))
	hub.AwaitRows(2, fmt.Sprintf("SELECT last(buffer_size) FROM buffer WHERE node =~ /b|c/ AND time > %d GROUP BY node", cut.Add(5*time.Second).UnixNano()))
	mended := time.Now()
	require.NoError(t, hub.Lab.Mend("nat", "core"))
	cutOff.Run("join", "--hub", "https://198.18.1.1:8473")
	hub.AwaitRows(1, fmt.Sprintf("SELECT * FROM host_cpu WHERE node = 'd' AND time > %d AND time < %d", cut.UnixNano(), mended.UnixNano()))
	assert.True(t, strings.HasSuffix(cutOff.Status().Hub, ":8473"))
}
