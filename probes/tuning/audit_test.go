package tuning

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// tuned is a made-up host with nothing to mend on a path of 10 Gbit/s and 100 ms.
func tuned(changes Settings, needs ...Need) Reading {
	s := Settings{
		"net.core.rmem_max": "134217728", "net.core.wmem_max": "134217728", "net.core.default_qdisc": "fq",
		"net.ipv4.tcp_rmem": "4096 131072 268435456", "net.ipv4.tcp_wmem": "4096 16384 268435456",
		"net.ipv4.tcp_allowed_congestion_control": "reno cubic", "net.ipv4.tcp_mtu_probing": "0",
		"nic.name": "eth0", "nic.mtu": "1500", "nic.ring_rx": "4096", "nic.ring_rx_max": "4096", "nic.local_cores": "0-7,16-23", "nic.irq_affinity": "2,16-19",
	}
	maps.Copy(s, changes)
	if needs == nil {
		needs = []Need{{Peer: "lab", RTT: 100 * time.Millisecond, Send: 10 * unit.Gbps, Receive: 10 * unit.Gbps}}
	}
	return Reading{Settings: s, Needs: needs}
}

func judged(reading Reading) (findings []string) {
	for _, f := range Audit("campus", reading, time.Time{}) {
		findings = append(findings, strings.TrimSpace(string(f.Severity)+" "+f.Setting+" "+f.Wanted))
	}
	return findings
}

func TestEachSettingIsJudged(t *testing.T) {
	for want, changes := range map[string]Settings{
		"ok none": {"nic.speed_mbps": "25000", "cpu.governor": "performance"},
		"fault net.ipv4.tcp_rmem 8192 87380 268435456":  {"net.ipv4.tcp_rmem": "8192 87380 6291456"},
		"advice net.ipv4.tcp_wmem 4096 16384 268435456": {"net.ipv4.tcp_wmem": "4096 16384 134217728"},
		"advice net.core.rmem_max 134217728":            {"net.core.rmem_max": "212992"},
		"fault net.ipv4.tcp_sack 1":                     {"net.ipv4.tcp_sack": "0"},
		"fault net.ipv4.tcp_timestamps 1":               {"net.ipv4.tcp_timestamps": "0"},
		"fault net.ipv4.tcp_window_scaling 1":           {"net.ipv4.tcp_window_scaling": "0"},
		"fault net.ipv4.tcp_moderate_rcvbuf 1":          {"net.ipv4.tcp_moderate_rcvbuf": "0"},
		"fault nic.speed_mbps 10000":                    {"nic.speed_mbps": "1000"},
		"advice net.ipv4.tcp_congestion_control cubic":  {"net.ipv4.tcp_congestion_control": "reno"},
		"advice net.ipv4.tcp_no_metrics_save 1":         {"net.ipv4.tcp_no_metrics_save": "0"},
		"advice net.ipv4.tcp_mtu_probing 1":             {"nic.mtu": "9000"},
		"advice net.core.default_qdisc fq":              {"net.core.default_qdisc": "fq_codel", "nic.qdisc": "fq_codel mq"},
		"advice nic.offload_gro on":                     {"nic.offload_gro": "off"},
		"advice nic.ring_rx 4096":                       {"nic.ring_rx": "512"},
		"advice nic.irq_affinity 0-7,16-23":             {"nic.irq_affinity": "2,8"},
		"advice cpu.governor performance":               {"cpu.governor": "powersave"},
		"advice disk.journal ordered":                   {"disk.journal": "journal"},
	} {
		assert.Equal(t, []string{want}, judged(tuned(changes)))
	}
}

func TestAHostIsJudgedByItsOwnPaths(t *testing.T) {
	small := Settings{"net.ipv4.tcp_rmem": "4096 87380 174760", "net.core.wmem_max": "135168", "cpu.governor": "powersave"}
	far := Need{Peer: "lab", RTT: 250 * time.Millisecond, Send: unit.Mbps, Receive: 24 * unit.Mbps}
	assert.Equal(t, []string{"ok none"}, judged(tuned(small, Need{Peer: "next door", RTT: time.Millisecond, Send: 1e8, Receive: 1e8})))
	assert.Equal(t, []string{"fault net.ipv4.tcp_rmem 4096 87380 2097152"}, judged(tuned(small, far)))
	assert.Contains(t, Audit("campus", tuned(small, far), time.Time{})[0].Summary, "stops at 175 KB, and the path to lab (24 Mbit/s, 250 ms) holds 750 KB")
	assert.Equal(t, []string{"advice net.ipv4.tcp_rmem 4096 87380 4194304", "advice net.core.wmem_max 2097152"},
		judged(tuned(small, Need{Peer: "lab", RTT: 10 * time.Millisecond})), "an assumed capacity makes no fault")
	assert.Equal(t, []string{"fault net.core.wmem_max 524288", "advice net.ipv4.tcp_allowed_congestion_control reno cubic bbr", "advice rtt"},
		judged(tuned(small, Need{Peer: "lab", Window: 512 * unit.KiB, Congestion: []string{"bbr", "cubic", "bbr"}})))
}

func TestConfHoldsOnlyCommentsAndSysctls(t *testing.T) {
	reading := tuned(Settings{"net.ipv4.tcp_sack": "0", "cpu.governor": "odd\nkernel.panic = 1"})
	for _, language := range []phrase.Language{phrase.English, phrase.Spanish} {
		var settings []string
		for line := range strings.Lines(Conf("campus", Audit("campus", reading, time.Time{}), phrase.Voice{Language: language, Zone: time.UTC})) {
			if line != "\n" && line[0] != '#' {
				settings = append(settings, line)
			}
		}
		assert.Equal(t, []string{"net.ipv4.tcp_sack = 1\n"}, settings)
	}
}

func TestASettingThatCouldNotBeReadHasNotChanged(t *testing.T) {
	j := journal{Settings: Settings{}}
	for _, settings := range []Settings{{"a": "1"}, {}, {"a": "1", "b": "1"}, {"a": "2", "b": "3"}} {
		j.note(time.Time{}, settings)
	}
	assert.Len(t, j.Changes, 1)
	assert.Equal(t, "Settings changed on lab: a from 1 to 2; b from 1 to 3.", j.Changes[0].Event("lab").Summary)
}

func TestAFarAgentCannotInventTags(t *testing.T) {
	assert.NoError(t, tuned(nil).check("lab"))
	assert.Equal(t, row.ToolFailed, row.OutcomeOf(tuned(Settings{"a b,c": "1"}).check("lab")).Status)
}
