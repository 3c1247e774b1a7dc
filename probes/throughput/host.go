package throughput

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"

	"golang.org/x/sys/unix"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
	"longhaul/probes/sysctl"
)

// Check says whether this host, known as node, can run a profile at either end
// of a test. It asks the kernel for what iperf3 will ask, so privileges count.
func Check(profile site.Profile, node string) error {
	trial, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(trial)
	if err := checkWindow(trial, profile.Window, node); err != nil {
		return err
	}
	if profile.Congestion == "" || profile.Protocol == "udp" {
		return nil
	}
	switch err := unix.SetsockoptString(trial, unix.IPPROTO_TCP, unix.TCP_CONGESTION, profile.Congestion); {
	case errors.Is(err, unix.EPERM):
		return row.Fail(row.CongestionUnavailable, "%s allows only %s without privileges; add %s to net.ipv4.tcp_allowed_congestion_control there",
			node, sysctl.Read("net.ipv4.tcp_allowed_congestion_control"), profile.Congestion)
	case err != nil:
		return row.Fail(row.CongestionUnavailable, "%s has only %s in net.ipv4.tcp_available_congestion_control; choose one of them, or load tcp_%s there",
			node, sysctl.Read("net.ipv4.tcp_available_congestion_control"), profile.Congestion)
	}
	return nil
}

// checkWindow is stricter than iperf3, which takes Linux's doubled report at
// its word, and so runs with as little as half of the window asked for.
func checkWindow(trial int, window unit.Size, node string) error {
	if window == 0 {
		return nil
	}
	var short []string
	least := window
	for _, buffer := range []struct {
		option int
		limit  string
	}{{unix.SO_RCVBUF, "net.core.rmem_max"}, {unix.SO_SNDBUF, "net.core.wmem_max"}} {
		if err := unix.SetsockoptInt(trial, unix.SOL_SOCKET, buffer.option, int(window)); err != nil {
			return err
		}
		reported, err := unix.GetsockoptInt(trial, unix.SOL_SOCKET, buffer.option)
		if err != nil {
			return err
		}
		if granted := unit.Size(reported / 2); granted < window {
			short, least = append(short, buffer.limit), min(least, granted)
		}
	}
	if len(short) == 0 {
		return nil
	}
	return row.Fail(row.WindowTooLarge, "%s grants a window of at most %s, and %s was asked for; raise %s there to %d, or leave the window at auto",
		node, least, window, strings.Join(short, " and "), int64(window))
}

func hostLimits() tcpmath.Host {
	return tcpmath.Host{SendMax: sysctl.Last(sysctl.Read("net.ipv4.tcp_wmem")), ReceiveMax: sysctl.Last(sysctl.Read("net.ipv4.tcp_rmem"))}
}

func hash(parts ...any) string {
	text, _ := json.Marshal(parts) // only strings and profiles come here
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:6])
}
