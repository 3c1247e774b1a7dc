package bench

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/analysis/route/routetest"
	"longhaul/internal/row"
	"longhaul/tests/lab"
	"longhaul/tests/stack/stacktest"
)

// BenchmarkRouteAccuracy scores both detectors on 10,000 synthetic traces of a seed that they were not tuned to.
func BenchmarkRouteAccuracy(b *testing.B) {
	const seed = 2027
	for name, run := range map[string]func() routetest.Score{
		"saved":       func() routetest.Score { return routetest.Saved(seed, 20, 500) },
		"saved-by-20": func() routetest.Score { return routetest.Saved(seed, 500, 20) },
		"live":        func() routetest.Score { return routetest.Live(seed, 20, 500) },
	} {
		b.Run(name, func(b *testing.B) {
			score := run()
			b.ReportMetric(float64(score.True), "true")
			b.ReportMetric(float64(score.Found), "found")
			b.ReportMetric(float64(score.False), "false")
			b.ReportMetric(float64(score.Plain), "plain-comparison")
		})
	}
}

func labTargets(count int) []string {
	targets := make([]string, count)
	for n := range targets {
		targets[n] = lab.Target(n)
	}
	return targets
}

// costOnA runs a program on a, and gives its output, and its and its children's CPU time.
func costOnA(b *testing.B, l *lab.Test, program string, args ...string) (printed []byte, cpu, wall time.Duration) {
	command, began := l.Command(b.Context(), "a", program, args...), time.Now()
	printed, err := command.Output()
	require.NotNil(b, command.ProcessState, err)
	return printed, command.ProcessState.UserTime() + command.ProcessState.SystemTime(), time.Since(began)
}

// BenchmarkPingCPU compares `probe ping` with a bare fping that sends the same pings at the same pace.
func BenchmarkPingCPU(b *testing.B) {
	for count, period := range map[int]string{500: "250", 5000: "1250"} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			l, targets := lab.StartFile(b, "targets"), labTargets(count)
			_, bare, _ := costOnA(b, l, "fping", append([]string{"-q", "-C", "20", "-p", period, "-i", "0.25", "-t", "2000"}, targets...)...)
			printed, cpu, wall := costOnA(b, l, lab.Longhaul(b), "probe", "ping", "--count", "20", "--target", strings.Join(targets, ","))
			require.Equal(b, count, strings.Count(string(printed), `status="ok"`))
			b.ReportMetric(bare.Seconds(), "fping-cpu-s")
			b.ReportMetric(cpu.Seconds()/bare.Seconds(), "cpu-ratio")
			b.ReportMetric(wall.Seconds(), "wall-s")
			b.ReportMetric(float64(strings.Count(string(printed), "reply_ttl=")), "ttls")
		})
	}
}

// BenchmarkTraceManyPaths traces 20 paths with a silent hop and a firewalled
// end, through a router that sends at most 50 ICMP errors a second.
func BenchmarkTraceManyPaths(b *testing.B) {
	scenario, err := lab.Parse([]byte(`
links: [{between: [a, r1]}, {between: [r1, silent], delay: 20ms}, {between: [silent, r2]}, {between: [r2, b]}]
hosts: {silent: {silent: true}, r1: {icmp_every: 20ms}, b: {targets: true, firewall: {}}}`))
	require.NoError(b, err)
	l, targets := lab.Start(b, scenario), labTargets(20)
	printed, _, wall := costOnA(b, l, lab.Longhaul(b), "probe", "trace", "--target", strings.Join(targets, ","))
	rows, err := row.Decode(printed)
	require.NoError(b, err)
	require.Len(b, rows, len(targets))
	lost := 0.0
	for _, route := range row.Only[row.Route](rows) {
		lost += route.HopList[0].LossPct / float64(len(targets))
	}
	var loop time.Duration
	for _, target := range targets {
		_, _, one := costOnA(b, l, "traceroute", "-n", target)
		loop += one
	}
	b.ReportMetric(wall.Seconds(), "wall-s")
	b.ReportMetric(loop.Seconds()/wall.Seconds(), "times-sooner")
	b.ReportMetric(lost, "limited-router-loss-%")
}

// BenchmarkRerouteNotice times a reroute's notice with default settings, at the
// worst moment: just after a tick's pings. Node-RED is killed while the hub has yet to hear of it.
func BenchmarkRerouteNotice(b *testing.B) {
	s := stacktest.NewFromFile(b, "reroute")
	s.Lab.Serve("a", 8099, "python3", "-c", `
import http.server, sys
class Hook(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        open(sys.argv[1], "ab").write(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204); self.end_headers()
http.server.HTTPServer(("127.0.0.1", 8099), Hook).serve_forever()`, s.Home.SiteFile+".posted")
	s.Up(stacktest.Pair + "notices: {webhooks: {noc: {url: 'http://127.0.0.1:8099/'}}}")
	// The first surveys must be over, or they would find the reroute before ping does.
	s.AwaitRows(48, "SELECT * FROM route WHERE trigger = 'follow_up'")
	s.AwaitRows(2, "SELECT * FROM latency WHERE ok = 1")
	require.NoError(b, s.Lab.Route("a", "r1", "south", "r2", "b"))
	rerouted := time.Now()
	time.Sleep(50 * time.Second)
	for _, service := range s.Status().Services {
		if strings.HasPrefix(service.Name, "node") {
			require.NoError(b, syscall.Kill(service.PID, syscall.SIGKILL))
		}
	}
	require.Eventually(b, func() bool {
		posted, _ := os.ReadFile(s.Home.SiteFile + ".posted")
		return strings.Contains(string(posted), "changed to a new route")
	}, 4*time.Minute, 200*time.Millisecond)
	b.ReportMetric(time.Since(rerouted).Seconds(), "s-to-notice")
	changes := s.Query("SELECT * FROM event WHERE kind = 'route_change'")
	require.Len(b, changes, 1)
	b.Log(changes[0]["summary"])
}
