package ping

import (
	"maps"
	"net/netip"
	"strings"
)

// ParseSaved reads what a person saved of `fping -c` or `fping -C`, for targets
// given as addresses. It is empty for any other text.
func ParseSaved(text []byte) map[netip.Addr]Samples {
	replies := map[netip.Addr][]string{}
	var counts strings.Builder
	for line := range strings.Lines(string(text)) {
		switch target, rest, found := splitLine(line); {
		case !found || strings.TrimSpace(rest) == "":
		case strings.HasPrefix(rest, "["):
			replies[target] = append(replies[target], line)
		case strings.Trim(rest, "0123456789.- \n") == "" || strings.HasPrefix(rest, "duplicate"):
			counts.WriteString(line)
		}
	}
	all := parseCounts(counts.String())
	for target, lines := range replies {
		if all[target].Sent == 0 {
			samples := parseReplies(strings.Join(lines, ""))
			samples.Duplicates += all[target].Duplicates
			all[target] = samples
		}
	}
	maps.DeleteFunc(all, func(_ netip.Addr, samples Samples) bool { return samples.Sent == 0 })
	return all
}
