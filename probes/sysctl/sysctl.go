// Package sysctl reads the kernel's settings. It never writes one.
package sysctl

import (
	"os"
	"strconv"
	"strings"

	"longhaul/internal/unit"
)

// TCP lists the settings that shape a transfer, and so go into a result's fingerprint.
var TCP = []string{
	"net.core.default_qdisc", "net.core.netdev_max_backlog", "net.core.rmem_max", "net.core.wmem_max",
	"net.ipv4.tcp_congestion_control", "net.ipv4.tcp_ecn", "net.ipv4.tcp_moderate_rcvbuf", "net.ipv4.tcp_mtu_probing",
	"net.ipv4.tcp_no_metrics_save", "net.ipv4.tcp_rmem", "net.ipv4.tcp_sack", "net.ipv4.tcp_slow_start_after_idle",
	"net.ipv4.tcp_timestamps", "net.ipv4.tcp_window_scaling", "net.ipv4.tcp_wmem",
}

// Read gives a setting with single spaces between its values, or nothing where this kernel or namespace has none.
func Read(name string) string {
	value, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(name, ".", "/"))
	return strings.Join(strings.Fields(string(value)), " ")
}

// ReadAll gives those of the named settings that exist.
func ReadAll(names []string) map[string]string {
	values := map[string]string{}
	for _, name := range names {
		if value := Read(name); value != "" {
			values[name] = value
		}
	}
	return values
}

// Last is the last number of a value, which in tcp_rmem and tcp_wmem is the maximum. It is zero if there is none.
func Last(value string) unit.Size {
	number, _ := strconv.ParseInt(value[strings.LastIndexByte(value, ' ')+1:], 10, 64)
	return unit.Size(number)
}
