package uplink

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

const (
	topTalkers = 10
	// Past maxPairs in one tick, as in a scan, the quieter half of the pairs is forgotten.
	maxPairs = 50_000
)

type pair struct{ source, destination string }

// tally sums one tick of an uplink's flow records.
type tally struct {
	stated, announced int64 // sampling intervals
	protocols         map[string]int64
	pairs             map[pair]int64
}

func newTally(flows *site.Flows) *tally {
	return &tally{stated: int64(flows.Sampling), protocols: map[string]int64{}, pairs: map[pair]int64{}}
}

func (t *tally) add(m *metric) {
	t.announced = cmp.Or(samplingOf(m), t.announced)
	bytes := cmp.Or(t.stated, t.announced, 1) * cmp.Or(m.numbers["in_bytes"], m.numbers["out_bytes"])
	if bytes <= 0 {
		return
	}
	t.protocols[protocolOf(m.texts["protocol"], m.numbers["src_port"], m.numbers["dst_port"])] += bytes
	if source, destination := m.texts["src"], m.texts["dst"]; source != "" && destination != "" {
		t.credit(pair{source, destination}, bytes)
	}
}

// samplingOf is zero for a record that does not say. Version 9 and IPFIX say it now and then, in records of options.
func samplingOf(m *metric) int64 {
	if taken := m.numbers["sampling_packet_interval"]; taken > 0 {
		return (taken + m.numbers["sampling_packet_space"]) / taken
	}
	interval := cmp.Or(m.numbers["sampling_interval"], m.numbers["flow_sampler_interval"])
	if _, v5 := m.numbers["seq_number"]; v5 {
		return interval & (1<<14 - 1) // the top two bits are the mode
	}
	return interval
}

func (t *tally) credit(hosts pair, bytes int64) {
	if t.pairs[hosts] += bytes; len(t.pairs) > maxPairs {
		for _, quiet := range t.busiest()[maxPairs/2:] {
			delete(t.pairs, quiet.pair)
		}
	}
}

type talker struct {
	pair
	bytes int64
}

func (t *tally) busiest() []talker {
	talkers := make([]talker, 0, len(t.pairs))
	for hosts, bytes := range t.pairs {
		talkers = append(talkers, talker{hosts, bytes})
	}
	slices.SortFunc(talkers, func(a, b talker) int { return cmp.Compare(b.bytes, a.bytes) })
	return talkers
}

// rows ends the tick.
func (t *tally) rows(reading row.UplinkReading, tick time.Duration) (rows []row.Row) {
	var total float64
	for _, bytes := range t.protocols {
		total += float64(bytes)
	}
	volume := func(bytes int64) row.FlowVolume {
		return row.FlowVolume{Bytes: bytes, Bps: 8 * float64(bytes) / tick.Seconds(), SharePct: 100 * float64(bytes) / total}
	}
	for _, protocol := range slices.Sorted(maps.Keys(t.protocols)) {
		rows = append(rows, row.UplinkProtocol{UplinkReading: reading, Protocol: protocol, FlowVolume: volume(t.protocols[protocol])})
	}
	for i, top := range t.busiest()[:min(len(t.pairs), topTalkers)] {
		rows = append(rows, row.UplinkTalker{
			UplinkReading: reading, Rank: fmt.Sprintf("%02d", i+1), Source: top.source, Destination: top.destination, FlowVolume: volume(top.bytes),
		})
	}
	clear(t.protocols)
	clear(t.pairs)
	return rows
}

// protocolOf goes by the lower port first, which is the server's as a rule.
func protocolOf(transport string, source, destination int64) string {
	switch transport {
	case "tcp", "udp":
		return cmp.Or(serviceOn(transport, min(source, destination)), serviceOn(transport, max(source, destination)), "other_"+transport)
	case "icmp", "ipv6-icmp":
		return "icmp"
	case "esp", "ah", "gre":
		return "vpn"
	}
	return "other"
}

func serviceOn(transport string, port int64) string {
	switch port {
	case 443:
		if transport == "udp" {
			return "quic"
		}
		return "https"
	case 80, 8080:
		return "http"
	case 22:
		return "ssh"
	case 53, 853:
		return "dns"
	case 2811:
		return "gridftp"
	case 1094:
		return "xrootd"
	case 873:
		return "rsync"
	case 25, 465, 587, 993, 995:
		return "mail"
	case 500, 1194, 4500:
		return "vpn"
	}
	if port >= 5201 && port <= 5219 {
		return "iperf3"
	}
	return ""
}
