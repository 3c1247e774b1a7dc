package grafana_test

// overTheWeek is what each panel shows of the fixture's week, in half hours, for the path from
// campus to l.b over IPv4 and the profile bulk. HOUR stands for the local hour an hour ago.
var overTheWeek = map[string]string{
	"grid": `
		campus | edge | l.b | lab
		campus: - | no data (grey) | ok (green) | down (red)
		edge: no data (grey) | - | - | -
		l.b: degraded (yellow) | - | - | -
		lab: down (red) | - | - | -`,
	"open-incidents": `Sun 08:00 | l.b | campus | ipv4 | - | slow | Far below normal.`,
	"worst-paths": `
		campus | lab | ipv4 | down (red) | - | - | - | 100 | lab answers no ping.
		lab | campus | ipv4 | down (red) | - | - | - | 100 | lab answers no ping.
		l.b | campus | ipv4 | degraded (yellow) | 20M | capacity | 100 | 0 | Far below normal.
		campus | edge | ipv4 | no data (grey) | - | - | - | - | No recent pings from edge. Run longhaul status there.
		edge | campus | ipv4 | no data (grey) | - | - | - | - | No recent pings from edge. Run longhaul status there.
		campus | l.b | ipv6 | ok (green) | 95M | capacity | 105 | 5 | No incident, failure or missed objective.
		l.b | campus | ipv6 | ok (green) | - | - | 105 | 5 | No incident, failure or missed objective.
		campus | l.b | ipv4 | ok (green) | 90M | capacity | 100 | 0 | No incident, failure or missed objective.`,
	"silent-nodes": `edge | silent (grey) | lately`,
	"path-summary": `
		campus | l.b | ipv4 | 70M | 116 | 2 | 16.667
		campus | l.b | ipv6 | 2M | 300 | 0 | 0
		campus | lab | ipv4 | 3M | 50 | 0 | 0
		l.b | campus | ipv4 | 20M | - | - | -`,

	"path-now": `
		l.b | campus | ipv4 | degraded (yellow) | 20M | capacity | 100 | 0 | Far below normal.
		campus | l.b | ipv6 | ok (green) | 95M | capacity | 105 | 5 | No incident, failure or missed objective.
		l.b | campus | ipv6 | ok (green) | - | - | 105 | 5 | No incident, failure or missed objective.
		campus | l.b | ipv4 | ok (green) | 90M | capacity | 100 | 0 | No incident, failure or missed objective.`,
	"verdicts": `
		Sun 13:10 | campus | l.b | 85M | capacity | It is full.
		Mon 13:15 | l.b | campus | 20M | receive_window | Raise tcp_rmem.`,
	"normal-out": `
		normal (plain): Mon 13:00=55M
		abnormal below (red): Mon 13:00=45M
		tests (out): Mon 03:00=90M, Mon 13:00=40M, Tue 13:00=60M, Wed 13:00=110M, Sat 13:00=95M, Sun 13:00=85M`,
	"normal-back": `
		abnormal below (red): Mon 13:00=15M
		tests (back): Mon 13:00=20M`,
	"latency": `
		all pings (plain): Mon 13:00=105..165, Mon 14:00=85..95, Sun 13:00=95..105
		middle half (plain): Mon 13:00=129..131, Mon 14:00=89..91, Sun 13:00=99..101
		median (plain): Mon 13:00=130, Mon 14:00=90, Sun 13:00=100`,
	"loss": `lost (plain): Mon 13:00=3.3333, Mon 14:00=50, Sun 13:00=0`,
	"changes": `
		Fri 09:00 | incident | campus | l.b | - | It was slow.
		Thu 09:00 | maintenance | - | - | - | New switch.
		Wed 09:00 | tuning_change | - | - | campus | rmem_max grew.
		Tue 09:00 | route_change | l.b | campus | - | Rerouted, 22 ms longer.`,

	"throughput": `
		campus → l.b (out): Mon 03:00=90M, Mon 13:00=40M, Tue 13:00=60M, Wed 13:00=110M, Sat 13:00=95M, Sun 13:00=85M
		l.b → campus (back): Mon 13:00=20M`,
	"one-way-delay": bothWays("40", "80"),
	"one-way-loss":  bothWays("1", "2"),
	"jitter":        bothWays("2", "4"),
	"reordering":    bothWays("3", "6"),
	"duplication":   bothWays("4", "8"),
	"path-mtu":      `Tue 13:00 | campus | l.b | 1500 | 9000 | true | 198.18.0.1`,

	"hours-out": `
		workdays (workday): 3=90M, 13=60M
		weekends (weekend): 13=85M
		holidays (holiday): 13=95M`,
	"hours-back": `workdays (workday): 13=20M`,
	"hours-rtt": `
		workdays (workday): 13=130, 14=90
		weekends (weekend): 13=100`,
	"weeks-out": `the week before (grey): HOUR=80M`,
	"weeks-back": `
		the week before (grey): HOUR=70M
		the last 7 days (back): HOUR=25M`,
	"heat-out": `
		03 | 13
		2025-05-05 Mon: 90M | 40M
		2025-05-06 Tue: - | 60M
		2025-05-07 Wed: - | 110M
		2025-05-10 Sat: - | 95M
		2025-05-11 Sun: - | 85M`,
	"heat-back": `
		13
		2025-05-05 Mon: 20M`,

	"recommendation": `Wed 02:00 | campus | l.b | {streams: 4} | 80M | 4 small | 0.9 | Four suffice.`,
	"sweep-out": `
		4 | 16
		auto: 81M | -
		64 KiB: 80M | 82M`,
	"sweep-back": `
		4
		64 KiB: 19M`,
	"knee-out": `
		cells (out): 70M=105, 80M=110, 81M=150, 82M=190
		fit (plain): 70M=106, 80M=111, 81M=151, 82M=191
		knee (red): 80M=110`,
	"knee-back": `
		cells (back): 19M=101
		fit (plain): 19M=102`,
	// A UTC day begins at 18:00 the evening before.
	"profiles-out": `
		bulk: Sun 18:00=65M, Mon 18:00=60M, Tue 18:00=110M, Fri 18:00=95M, Sat 18:00=85M
		single: Sun 18:00=10M`,
	"profiles-back": `bulk: Sun 18:00=20M`,
	"sweep-cells": `
		Wed 02:00 | campus | l.b | 16 small | 3 | 82M | 81M | 83M | 190 | -
		Wed 02:00 | campus | l.b | 4 auto | 3 | 81M | 80M | 82M | 150 | -
		Wed 02:00 | campus | l.b | 4 small | 3 | 80M | 79M | 81M | 110 | -
		Wed 02:00 | campus | l.b | 4 small bbr | 3 | 70M | 69M | 71M | 105 | -
		Wed 02:00 | l.b | campus | 4 small | 3 | 19M | 18M | 20M | 101 | -`,
	"transfer-stages": `
		campus | l.b
		read: 800M | -
		scp: 30M | 25M`,

	"loaded-rtt":  "idle (plain): Mon 13:00=150\n" + bothWays("150", "300"),
	"loaded-loss": "idle (plain): Mon 13:00=0\n" + bothWays("1", "2"),
	"rtt-against-throughput": `
		campus → l.b (out): 40M=150
		l.b → campus (back): 20M=300`,
	"transfer-time-ratio": bothWays("2.5", "5"),
	"efficiency":          bothWays("99", "98"),
	"buffer-delay":        bothWays("50", "100"),
	"queue":               bothWays("1000", "2000"),

	"routes": `
		campus → l.b: Mon 13:00=1
		l.b → campus: Mon 13:00=1, Tue 09:00=2`,
	"route-changes": `Tue 09:00 | l.b | campus | Rerouted, 22 ms longer.`,
	"hops-out": `
		0 | campus | 198.18.0.a | - | - | - | -
		1 | core | 198.18.0.b | - | 50 | 0 | -
		2 | l.b | 198.18.0.c | - | 100 | 0 | -`,
	"hops-back": `
		0 | l.b | 198.18.0.a | - | - | - | -
		1 | campus | 198.18.0.b | - | 50 | 0 | -`,
	"hop-graph-out": `
		campus (-) > core (50)
		core (50) > l.b (100)`,
	"hop-graph-back": `l.b (-) > campus (50)`,

	"audit": `
		fault | tcp_sack | Turn it on.
		advice | qdisc | Use fq.`,
	"nic-traffic":     "eth0 sent: Mon 13:30=8M\neth0 received: Mon 13:30=16M",
	"nic-errors":      "eth0 errors: Mon 13:30=2\neth0 drops: Mon 13:30=3",
	"retransmissions": `sent again (plain): Mon 13:30=0.5`,
	"cpu":             "not idle: Mon 13:00=30\nhandling packets: Mon 13:00=8\nwaiting for disks: Mon 13:00=2",
	"disk-traffic":    "sda read: Mon 13:30=24M\nsda written: Mon 13:30=32M",
	"disk-space":      `/data | 72 | 1000 | Mon 14:00`,
	"settings":        `net | rmem_max | 67108864`,
	"disk-tests": `
		read | write
		64 KiB: 850M | 200M
		1 MiB: 950M | -`,
	"host-changes": `Wed 09:00 | tuning_change | rmem_max grew.`,

	"uplink-utilisation": "out (out): Mon 13:00=60\nin (back): Mon 13:00=15",
	"uplink-errors":      "errors (red): Mon 13:00=6\ndiscards (yellow): Mon 13:00=30",
	"uplink-protocols":   "https: Mon 13:00=3000\nssh: Mon 13:00=30",
	"uplink-talkers":     `Mon 13:01 | 198.18.0.1 | 198.18.0.2 | 2M | 60`,

	// Six bursts on three paths at 13:00 on Monday are six minutes of one path's hour.
	"coverage": `paths (plain): Mon 03:00=0, Mon 13:00=0.1, Mon 14:00=0.033333, Tue 13:00=0, Wed 13:00=0, Sat 13:00=0, Sun 13:00=0.016667, Sun 14:00=0`,
	"least-measured": `
		campus | l.b | ipv6 | 60
		campus | lab | ipv4 | 60
		campus | l.b | ipv4 | 420`,
	"failures": "busy: Sun 14:00=1\nunreachable: Mon 14:00=1",
	"failures-by-node": `
		campus | latency | unreachable | 1
		campus | throughput | busy | 1`,
	"test-traffic": `sent (plain): Mon 03:00=100M, Mon 13:00=600M, Mon 14:00=0, Tue 13:00=100M, Wed 13:00=100M, Sat 13:00=100M, Sun 13:00=100M, Sun 14:00=0`,
	"budget": `
		campus | l.b | ipv4 | 200M | 20 (plain)
		campus | l.b | ipv6 | 100M | 10 (plain)
		edge | campus | ipv4 | 100M | 0.05 (plain)`,
	"buffers": `campus | Mon 14:00 | 20 | 0 | 1`,
}

func bothWays(out, back string) string {
	return "campus → l.b (out): Mon 13:00=" + out + "\nl.b → campus (back): Mon 13:00=" + back
}

// overAQuarter is what the panels that have a long form show of 90 days, in steps of six hours.
var overAQuarter = map[string]string{
	"latency": `
		all pings (plain): Mon 12:00=85..165, Sun 12:00=95..105
		middle half (plain): Mon 12:00=119..121, Sun 12:00=99..101
		median (plain): Mon 12:00=120, Sun 12:00=100`,
	"path-summary":     overTheWeek["path-summary"],
	"least-measured":   overTheWeek["least-measured"],
	"loss":             `lost (plain): Mon 12:00=22, Sun 12:00=0`,
	"uplink-protocols": "https: Mon 12:00=3000\nssh: Mon 12:00=30",
}
