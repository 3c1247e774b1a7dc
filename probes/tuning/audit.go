package tuning

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// Paths past which a group of settings begins to matter.
const (
	longPath = 5 * time.Millisecond
	fastPath = unit.Gbps
	// At topPath one core, and so the NIC's and the CPU's settings, can be the limit.
	topPath = 10 * unit.Gbps
)

// nothing is the setting of the one finding on a node that needs no change.
const nothing = "none"

type audit struct {
	Reading
	node     string
	findings []row.Finding
}

// Audit judges a node's settings against its own paths. Faults come first. It does no I/O.
func Audit(node string, reading Reading, at time.Time) []row.Finding {
	a := &audit{Reading: reading, node: node}
	a.buffers()
	a.protocol()
	a.profiles()
	a.hardware()
	a.unanswered()
	if len(a.findings) == 0 {
		a.add(row.SeverityOK, nothing, "", "suits", row.Figures{"paths": len(a.Needs)})
	}
	for i := range a.findings {
		a.findings[i].Time = at
	}
	slices.SortStableFunc(a.findings, func(x, y row.Finding) int { return cmp.Compare(rank(x), rank(y)) })
	return a.findings
}

func rank(f row.Finding) int {
	return slices.Index([]row.Severity{row.SeverityFault, row.SeverityAdvice, row.SeverityOK}, f.Severity)
}

func (a *audit) add(severity row.Severity, setting, wanted, wording string, more row.Figures) {
	figures := row.Figures{"node": a.node, "setting": setting, "value": a.Settings[setting], "wanted": wanted, "nic": a.Settings["nic.name"]}
	maps.Copy(figures, more)
	a.findings = append(a.findings, row.Finding{
		Node: a.node, Setting: setting, Severity: severity, Value: a.Settings[setting], Wanted: wanted,
		Sentence: phrase.New("tuning."+wording, figures),
	})
}

// avoid adds a finding if a setting has one of the unwanted values.
func (a *audit) avoid(severity row.Severity, setting, wanted, wording string, unwanted ...string) {
	if slices.Contains(unwanted, a.Settings[setting]) {
		a.add(severity, setting, wanted, wording, nil)
	}
}

// reach is the longest round trip and the highest stated capacity among the node's paths.
func (a *audit) reach() (rtt time.Duration, rate unit.Rate) {
	for _, need := range a.Needs {
		rtt, rate = max(rtt, need.RTT), max(rate, need.Send, need.Receive)
	}
	return rtt, rate
}

func (a *audit) protocol() {
	// Old guides advise turning SACK and timestamps off. On a long path that turns each loss into a stall.
	a.avoid(row.SeverityFault, "net.ipv4.tcp_sack", "1", "sack", "0")
	a.avoid(row.SeverityFault, "net.ipv4.tcp_timestamps", "1", "timestamps", "0")
	a.avoid(row.SeverityFault, "net.ipv4.tcp_window_scaling", "1", "scaling", "0")
	a.avoid(row.SeverityFault, "net.ipv4.tcp_moderate_rcvbuf", "1", "autotuning", "0")
	rtt, rate := a.reach()
	if rtt < longPath {
		return
	}
	a.avoid(row.SeverityAdvice, "net.ipv4.tcp_congestion_control", "cubic", "reno", "reno")
	a.avoid(row.SeverityAdvice, "net.ipv4.tcp_no_metrics_save", "1", "metrics", "0")
	if a.Settings.number("nic.mtu") > 1500 {
		a.avoid(row.SeverityAdvice, "net.ipv4.tcp_mtu_probing", "1", "jumbo", "0")
	}
	if rate >= fastPath && !slices.Contains(strings.Fields(a.Settings["nic.qdisc"]), "fq") {
		a.avoid(row.SeverityAdvice, "net.core.default_qdisc", "fq", "qdisc", "pfifo_fast", "fq_codel", "pfifo", "sfq", "codel")
	}
}

// profiles checks that an agent without privileges may use each congestion control that the paths ask for.
func (a *audit) profiles() {
	const setting = "net.ipv4.tcp_allowed_congestion_control"
	allowed := strings.Fields(a.Settings[setting])
	var missing []string
	for _, need := range a.Needs {
		for _, name := range need.Congestion {
			if !slices.Contains(allowed, name) && !slices.Contains(missing, name) {
				missing = append(missing, name)
			}
		}
	}
	if len(allowed) > 0 && len(missing) > 0 {
		a.add(row.SeverityAdvice, setting, strings.Join(append(allowed, missing...), " "), "allowed", row.Figures{"missing": missing})
	}
}

func (a *audit) hardware() {
	a.avoid(row.SeverityAdvice, "disk.journal", "ordered", "journal", "journal")
	_, rate := a.reach()
	if speed := a.speed(); speed > 0 && speed < rate {
		a.add(row.SeverityFault, "nic.speed_mbps", strconv.Itoa(int(rate/unit.Mbps)), "speed", row.Figures{"speed": float64(speed), "capacity": float64(rate)})
	}
	if rate < fastPath {
		return
	}
	for _, offload := range []string{"gso", "gro"} {
		if a.Settings["nic.offload_"+offload] == "off" {
			a.add(row.SeverityAdvice, "nic.offload_"+offload, "on", "offload", row.Figures{"offload": offload})
		}
	}
	if rate < topPath {
		return
	}
	for _, ring := range []string{"rx", "tx"} {
		// Rings past 8,192 only spill the CPU's cache.
		if wanted := min(a.Settings.number("nic.ring_"+ring+"_max"), 8192); a.Settings.number("nic.ring_"+ring) < wanted {
			a.add(row.SeverityAdvice, "nic.ring_"+ring, strconv.FormatInt(wanted, 10), "ring", row.Figures{"ring": ring})
		}
	}
	if governor := a.Settings["cpu.governor"]; governor != "" && governor != "performance" {
		a.add(row.SeverityAdvice, "cpu.governor", "performance", "governor", nil)
	}
	if local := a.Settings["nic.local_cores"]; local != "" && !within(a.Settings["nic.irq_affinity"], local) {
		a.add(row.SeverityAdvice, "nic.irq_affinity", local, "irq", nil)
	}
}

func (a *audit) speed() unit.Rate { return unit.Rate(a.Settings.number("nic.speed_mbps")) * unit.Mbps }

// within reports whether each span of one list of cores, such as 0-3,8, lies in a span of another.
func within(cores, allowed string) bool {
	return !slices.ContainsFunc(spans(cores), func(inner [2]int) bool {
		return !slices.ContainsFunc(spans(allowed), func(outer [2]int) bool { return outer[0] <= inner[0] && inner[1] <= outer[1] })
	})
}

func spans(cores string) (list [][2]int) {
	for span := range strings.SplitSeq(cores, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, err := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if err == nil {
			list = append(list, [2]int{first, max(first, last)})
		}
	}
	return list
}

// unanswered keeps a path that could not be judged from passing as one that is fine.
func (a *audit) unanswered() {
	var peers []string
	for _, need := range a.Needs {
		if need.RTT == 0 {
			peers = append(peers, need.Peer)
		}
	}
	if len(peers) > 0 {
		a.add(row.SeverityAdvice, "rtt", "", "unanswered", row.Figures{"peers": peers[:min(len(peers), 5)], "count": len(peers)})
	}
}
