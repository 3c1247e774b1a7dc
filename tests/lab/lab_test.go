package lab_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/tests/lab"
)

// rtt is the least of a few pings in milliseconds, or zero when none is answered.
func rtt(t *testing.T, l *lab.Test, target string, flags ...string) float64 {
	t.Helper()
	output, _ := l.Command(t.Context(), "a", "ping", append(flags, "-n", "-c5", "-i0.02", "-W1", target)...).Output()
	found := regexp.MustCompile(`= ([\d.]+)/`).FindSubmatch(output)
	if found == nil {
		return 0
	}
	least, err := strconv.ParseFloat(string(found[1]), 64)
	require.NoError(t, err)
	return least
}

// hops names the hosts that answer a trace, with * for silence.
func hops(l *lab.Test, from, target string, names []string, flags ...string) (route []string) {
	output := l.Run(from, "traceroute", append(flags, "-n", "-q1", "-w1", "-m6", target)...)
	for _, line := range strings.Split(strings.TrimSpace(output), "\n")[1:] {
		hop := strings.Fields(line)[1]
		if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(l.Addresses(name), hop) }); i >= 0 {
			hop = names[i]
		}
		route = append(route, hop)
	}
	return route
}

func TestEveryScenarioBuildsWithNoRouteOut(t *testing.T) {
	t.Parallel()
	files, err := os.ReadDir("scenarios")
	require.NoError(t, err)
	for _, file := range files {
		l := lab.StartFile(t, strings.TrimSuffix(file.Name(), ".yml"))
		assert.Regexp(t, `^((198\.1[89]\.|2001:db8:|fe80:|\t).*\n)+$`, l.Run("a", "sh", "-c", "ip route; ip -6 route"), file.Name())
	}
}

func TestDelayHoldsInBothFamilies(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "study3")
	assert.InDelta(t, 166, rtt(t, l, l.IPv4("b")), 0.6)
	assert.InDelta(t, 166, rtt(t, l, l.IPv6("b")), 0.6)
	assert.Equal(t, "eth0\nlo\n", l.Run("a", "ls", "/sys/class/net"))
}

func TestEachDirectionHasItsRate(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "asymmetric")
	for port, line := range map[int]float64{5201: 20e6, 5202: 8e6} {
		l.Serve("b", port, "iperf3", "-s", "-p", strconv.Itoa(port))
		args := []string{"-c", l.IPv4("b"), "-p", strconv.Itoa(port), "-J", "-t2", "-O1", "-Ccubic", "-w64K"}
		if port == 5202 {
			args = append(args, "-R")
		}
		var result struct {
			End struct {
				Received struct {
					Rate float64 `json:"bits_per_second"`
				} `json:"sum_received"`
			}
		}
		require.NoError(t, json.Unmarshal([]byte(l.Run("a", "iperf3", args...)), &result))
		assert.InEpsilon(t, line*1448/1538, result.End.Received.Rate, 0.1)
	}
}

func TestLiveChanges(t *testing.T) {
	t.Parallel()
	l, names := lab.StartFile(t, "reroute"), []string{"a", "r1", "north", "south", "r2", "b"}
	assert.InDelta(t, 10, rtt(t, l, l.IPv4("b")), 0.6)
	require.NoError(t, l.Route("a", "r1", "south", "r2", "b"))
	assert.Equal(t, []string{"r1", "south", "r2", "b"}, hops(l, "a", l.IPv4("b"), names))
	assert.Equal(t, []string{"r1", "south", "r2", "b"}, hops(l, "a", l.IPv6("b"), names))
	assert.Equal(t, []string{"r2", "north", "r1", "a"}, hops(l, "b", l.IPv4("a"), names))
	require.NoError(t, l.Cut("south", "r2"))
	assert.Zero(t, rtt(t, l, l.IPv4("b")))
	require.NoError(t, l.Mend("south", "r2"))
	require.NoError(t, l.Play(t.Context()))
	assert.InDelta(t, 40, rtt(t, l, l.IPv6("b")), 0.6)
	assert.ErrorContains(t, l.Change("a", "r1", func(*lab.Shape) {}), "give it a delay")
}

func TestAFlowKeepsItsBranch(t *testing.T) {
	t.Parallel()
	l, names := lab.StartFile(t, "branches"), []string{"north", "south"}
	for _, target := range []string{l.IPv4("b"), l.IPv6("b")} {
		taken := map[string]bool{}
		for port := range 8 {
			flow := []string{"-U", "-N1", fmt.Sprint("--sport=", 40000+port)}
			branch := hops(l, "a", target, names, flow...)[1]
			assert.Equal(t, branch, hops(l, "a", target, names, flow...)[1])
			taken[branch] = true
		}
		assert.Equal(t, map[string]bool{"north": true, "south": true}, taken, target)
	}
}

func TestSilenceAndFirewall(t *testing.T) {
	t.Parallel()
	l, names := lab.StartFile(t, "firewalled"), []string{"r1", "silent", "limited", "firewall", "b"}
	assert.Equal(t, []string{"r1", "*", "limited", "*", "*", "*"}, hops(l, "a", l.IPv4("b"), names))
	assert.Equal(t, []string{"r1", "*", "limited", "firewall", "b"}, hops(l, "a", l.IPv4("b"), names, "-T", "-p443"))
	assert.Contains(t, l.Run("a", "traceroute", "-n", "-f3", "-m3", "-q10", "-w1", l.IPv4("b")), "*")
}

func TestBlackHole(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "black-hole")
	assert.NotZero(t, rtt(t, l, l.IPv4("b"), "-Mdo", "-s1472"))
	assert.Zero(t, rtt(t, l, l.IPv4("b"), "-Mdo", "-s1473"))
}

func TestManyTargets(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "targets")
	assert.InDelta(t, 20, rtt(t, l, lab.Target(1999)), 0.6)
	assert.InDelta(t, 20, rtt(t, l, "2001:db8:ffff::77"), 0.6)
}

func TestSysctlsStayInTheirHost(t *testing.T) {
	t.Parallel()
	l := lab.StartFile(t, "study1")
	assert.Contains(t, l.Run("b", "cat", "/proc/sys/net/ipv4/tcp_rmem"), "174760")
	assert.NotContains(t, l.Run("a", "cat", "/proc/sys/net/ipv4/tcp_rmem"), "174760")
	assert.ErrorContains(t, l.Sysctl("a", "vm.no_such_setting", "1"), "whole machine")
}

func TestNothingOutlivesAKilledOwner(t *testing.T) {
	t.Parallel()
	if os.Getenv("LAB_OWNER") != "" {
		fmt.Print(lab.Start(t, lab.Pair(lab.Shape{})).Run("a", "sh", "-c", "setsid sleep 100 >/dev/null 2>&1 & echo $!"))
		time.Sleep(time.Minute)
	}
	owner := exec.Command(os.Args[0], "-test.run", t.Name())
	owner.Env = append(os.Environ(), "LAB_OWNER=1")
	output, err := owner.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, owner.Start())
	daemon, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	gone := func() bool {
		_, err := os.Readlink("/proc/" + strings.TrimSpace(daemon) + "/ns/net")
		return err != nil
	}
	require.False(t, gone())
	require.NoError(t, owner.Process.Kill())
	require.Error(t, owner.Wait())
	assert.Eventually(t, gone, 30*time.Second, 10*time.Millisecond)
}
