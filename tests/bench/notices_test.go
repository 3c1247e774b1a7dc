package bench

import (
	"context"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/hub/notices/noticetest"
	"longhaul/internal/stack"
	"longhaul/tests/lab"
)

// BenchmarkNotices runs a whole stack with default settings in the lab. It times a reroute's notice, with
// Node-RED killed in between, and then the notices of a link that is cut and mended. It takes about 12 minutes.
func BenchmarkNotices(b *testing.B) {
	for b.Loop() {
		l := lab.StartFile(b, "reroute")
		var hook *noticetest.Webhook
		require.NoError(b, l.Do("a", func() error { hook = noticetest.NewWebhook(b); return nil }))
		near, far := home.In(b.TempDir()), home.In(b.TempDir())
		siteFile := fmt.Sprintf("nodes: {a: {address: %s}, b: {address: %s}}\npaths: [{between: [a, b]}]\nnotices: {webhooks: {noc: {url: %q}}}\n",
			l.IPv4("a"), l.IPv4("b"), hook.URL)
		for _, place := range []home.Home{near, far} {
			require.NoError(b, home.Write(place.SiteFile, []byte(siteFile)))
		}
		longhaul := func(args ...string) string {
			return l.Run("a", lab.Longhaul(b), append(args, "--site", near.SiteFile)...)
		}
		l.Serve("b", 8471, lab.Longhaul(b), "agent", "--site", far.SiteFile)
		b.Cleanup(func() {
			_ = l.Command(context.Background(), "a", lab.Longhaul(b), "down", "--site", near.SiteFile).Run()
		})
		longhaul("up")

		// The worst moment for a change is just after a tick's pings.
		require.Eventually(b, func() bool { return strings.Count(longhaul("query", "SELECT ok FROM latency"), "\n") > 4 }, 6*time.Minute, time.Second)
		stages := func() (all string) {
			for _, body := range hook.Accepted() {
				all += fmt.Sprint(body["stage"], " ")
			}
			return all
		}
		measure := func(stage string, change func()) {
			began := time.Now()
			change()
			require.Eventually(b, func() bool { return strings.Contains(stages(), stage) }, 10*time.Minute, 100*time.Millisecond, stage)
			b.ReportMetric(time.Since(began).Seconds(), stage+"-s")
		}
		measure("route_change", func() {
			require.NoError(b, l.Route("a", "r1", "south", "r2", "b"))
			require.NoError(b, l.Route("b", "r2", "south", "r1", "a"))
			time.Sleep(55 * time.Second) // so that Node-RED is away when the next pings show it
			require.NoError(b, syscall.Kill(stack.Processes(near)["nodered"][0], syscall.SIGKILL))
		})
		measure("opened", func() { require.NoError(b, l.Cut("r1", "south")) })
		measure("closed", func() { require.NoError(b, l.Mend("r1", "south")) })
		for _, body := range hook.Accepted() {
			b.Log(body["title"], "\n", body["text"])
		}
		require.Equal(b, "route_change route_change opened closed ", stages(), "one notice for each direction's route, and two for the outage")
	}
}
