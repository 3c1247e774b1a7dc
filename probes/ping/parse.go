package ping

import (
	"net/netip"
	"strconv"
	"strings"
)

// splitLine takes the target from the head of one of fping's lines.
func splitLine(line string) (target netip.Addr, rest string, found bool) {
	head, rest, found := strings.Cut(line, " : ")
	target, err := netip.ParseAddr(strings.TrimSpace(head))
	return target, rest, found && err == nil
}

// parseCounts reads `fping -q -C`: a line for each duplicate, then a line a
// target with each ping's round trip, or a dash.
func parseCounts(text string) map[netip.Addr]Samples {
	all := map[netip.Addr]Samples{}
	for line := range strings.Lines(text) {
		target, rest, found := splitLine(line)
		if !found {
			continue
		}
		samples := all[target]
		if strings.HasPrefix(rest, "duplicate") {
			samples.Duplicates++
		} else {
			samples.Sent, samples.RTTMs = parseRoundTrips(rest)
		}
		all[target] = samples
	}
	return all
}

func parseRoundTrips(text string) (sent int, rtts []float64) {
	words := strings.Fields(text)
	rtts = make([]float64, 0, len(words))
	for _, word := range words {
		if rtt, err := strconv.ParseFloat(word, 64); err == nil {
			rtts = append(rtts, rtt)
		}
	}
	return len(words), rtts
}

// parseReplies reads fping's line a ping, for one target. Pings that were
// still on their way when it stopped count as neither sent nor lost.
func parseReplies(text string) Samples {
	var samples Samples
	answered := map[int]bool{}
	for line := range strings.Lines(text) {
		_, rest, _ := splitLine(line)
		parts := strings.Split(rest, ", ")
		number, err := strconv.Atoi(strings.Trim(parts[0], "[]"))
		if err != nil || len(parts) < 3 {
			continue
		}
		samples.Sent = max(samples.Sent, number+1)
		figure, _, _ := strings.Cut(parts[2], " ms")
		rtt, err := strconv.ParseFloat(figure, 64)
		switch {
		case err != nil:
		case answered[number]:
			samples.Duplicates++
		default:
			answered[number] = true
			samples.RTTMs = append(samples.RTTMs, rtt)
		}
	}
	return samples
}
