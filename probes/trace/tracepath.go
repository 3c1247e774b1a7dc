package trace

import (
	"bytes"
	"strings"
)

// FromTracepath rewrites tracepath's line a probe as traceroute's line a hop, for Parse.
// It leaves any other text as it is.
func FromTracepath(text []byte) []byte {
	if !bytes.Contains(text, []byte("[LOCALHOST]")) {
		return text
	}
	var hops bytes.Buffer
	previous := ""
	for line := range strings.Lines(string(text)) {
		ttl, probe, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if ttl != previous {
			hops.WriteString("\n" + ttl)
		}
		hops.WriteString(" " + strings.Replace(probe, "no reply", "*", 1))
		previous = ttl
	}
	return hops.Bytes()
}
