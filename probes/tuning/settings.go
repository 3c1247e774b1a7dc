// Package tuning records a host's settings, notices their changes, and judges
// them against the host's own paths. It never changes one.
package tuning

import (
	"context"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/sysctl"
	"longhaul/probes/tool"
)

// Settings is a host's values by name. What a host does not show is left out.
type Settings map[string]string

// set leaves out an empty value.
func (s Settings) set(name, value string) {
	if value != "" {
		s[name] = value
	}
}

// number is the last number in a value, or zero.
func (s Settings) number(name string) int64 { return int64(sysctl.Last(s[name])) }

// OfTransfer reads the settings that shape a transfer, and so go into its
// fingerprint. It starts no program. With no origin it leaves out the NIC.
func OfTransfer(origin probes.Origin) Settings {
	s := Settings(sysctl.ReadAll(sysctl.TCP))
	s.set("version.kernel", sysctl.Read("kernel.osrelease"))
	s.set("cpu.governor", distinct("/sys/devices/system/cpu/cpufreq/policy*/scaling_governor"))
	s.set("cpu.smt", readValue("/sys/devices/system/cpu/smt/control"))
	s.readNIC(origin)
	return s
}

// Read gives all the settings of this host, as the node that is at an address.
func Read(ctx context.Context, node *site.Node, address netip.Addr) Settings {
	s := OfTransfer(probes.Origin{Source: address, Interface: node.Interface})
	maps.Copy(s, sysctl.ReadAll([]string{
		"net.ipv4.tcp_allowed_congestion_control",
		"vm.dirty_background_bytes", "vm.dirty_background_ratio", "vm.dirty_bytes", "vm.dirty_ratio",
	}))
	s.readPlacement()
	s.readDisk(node.Disk.Folder)
	s.readVersions(ctx)
	return s
}

func (s Settings) readVersions(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	number := regexp.MustCompile(`\d+\.\d+[\w.+-]*`)
	commands := [][]string{
		{"iperf3", "--version"}, {"fping", "-v"}, {"traceroute", "--version"}, {"tcptraceroute", "--version"}, {"irtt", "version"}, {"fio", "--version"},
	}
	versions := probes.Stagger(ctx, commands, 0, func(command []string) []string {
		if _, err := tool.Find(command[0]); err != nil {
			return []string{"none"}
		}
		output, _ := tool.Run(ctx, nil, command[0], command[1]) // one that does not answer has no version this time
		return []string{string(number.Find(slices.Concat(output.Stdout, output.Stderr)))}
	})
	for i, command := range commands {
		s.set("version."+command[0], versions[i])
	}
}

// readDisk describes the file system of the node's test folder, or else the root's.
func (s Settings) readDisk(folder string) {
	var stat unix.Stat_t
	if unix.Stat(filepath.Join("/", folder), &stat) != nil {
		return
	}
	device := strconv.Itoa(int(unix.Major(stat.Dev))) + ":" + strconv.Itoa(int(unix.Minor(stat.Dev)))
	s.set("disk.read_ahead_kb", readValue("/sys/class/bdi/"+device+"/read_ahead_kb"))
	block, err := filepath.EvalSymlinks("/sys/dev/block/" + device)
	if err != nil {
		return
	}
	// A partition has its disk's read-ahead.
	s.set("disk.read_ahead_kb", readValue(filepath.Dir(block)+"/queue/read_ahead_kb"))
	for option := range strings.FieldsSeq(readValue("/proc/fs/ext4/" + filepath.Base(block) + "/options")) {
		if mode, is := strings.CutPrefix(option, "data="); is {
			s.set("disk.journal", mode)
		}
	}
}

func readValue(path string) string {
	value, _ := os.ReadFile(path) // most of these files exist only on some hosts
	return strings.TrimSpace(string(value))
}

// distinct lists the different values of the files that match a pattern.
func distinct(pattern string) string {
	paths, _ := filepath.Glob(pattern) // the patterns are well formed
	values := make([]string, len(paths))
	for i, path := range paths {
		values[i] = readValue(path)
	}
	slices.Sort(values)
	return strings.Join(slices.Compact(values), " ")
}
