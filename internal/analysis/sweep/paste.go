package sweep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"longhaul/internal/site"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
)

// leastBuffer is above the TCP buffer limits that Linux has long shipped with.
const leastBuffer = 8 * unit.MiB

type setting struct{ key, value string }

// settingsOf lists what a profile does not leave to the defaults, as the site file writes it.
func settingsOf(p site.Profile) []setting {
	all := []setting{
		{"streams", strconv.Itoa(p.Streams)}, {"window", p.Window.Exact()}, {"protocol", p.Protocol}, {"congestion", p.Congestion},
		{"rate", strconv.FormatFloat(float64(p.Rate/unit.Mbps), 'f', -1, 64) + "M"},
		{"write_size", p.WriteSize.Exact()}, {"mss", strconv.Itoa(p.MSS)}, {"affinity", p.Affinity},
	}
	unset := []setting{{"streams", "0"}, {"window", "0 B"}, {"protocol", "tcp"}, {"rate", "0M"}, {"write_size", "0 B"}, {"mss", "0"}}
	return slices.DeleteFunc(all, func(s setting) bool { return s.value == "" || slices.Contains(unset, s) })
}

// profileText is a value for the site file's profiles.
func profileText(p site.Profile) string {
	var pairs []string
	for _, s := range settingsOf(p) {
		pairs = append(pairs, s.key+": "+s.value)
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// sysctlText lets a program ask for the cell's window, and lets an autotuned one reach the cell's rate.
func sysctlText(c *Cell, idleMs float64) string {
	needed := max(c.Profile.Window, tcpmath.BDP(unit.Rate(c.rate()), time.Duration(idleMs*float64(time.Millisecond))))
	buffer := leastBuffer
	for buffer < doubling*needed && buffer < unit.GiB {
		buffer *= 2
	}
	text := fmt.Sprintf("# on %s, which sends; keep any limit that is higher\nnet.core.wmem_max = %d\nnet.ipv4.tcp_wmem = 4096 16384 %[2]d\n", c.Src, buffer)
	if c.Profile.Congestion != "" {
		text += "net.ipv4.tcp_congestion_control = " + c.Profile.Congestion + "\n"
	}
	return text + fmt.Sprintf("# on %s, which receives; keep any limit that is higher\nnet.core.rmem_max = %d\nnet.ipv4.tcp_rmem = 4096 131072 %[2]d", c.Dst, buffer)
}
