package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/unit"
)

func shownSettings() []string {
	return []string{
		"version.kernel", "net.ipv4.tcp_congestion_control", "net.ipv4.tcp_moderate_rcvbuf", "net.ipv4.tcp_rmem", "net.ipv4.tcp_wmem",
		"net.core.rmem_max", "net.core.wmem_max", "net.ipv4.tcp_window_scaling", "net.ipv4.tcp_sack", "net.ipv4.tcp_timestamps",
		"nic.speed_mbps", "nic.mtu", "nic.qdisc", "cpu.governor", "version.iperf3",
	}
}

// hosts sets the nodes' last settings side by side, with what the audit said of them and what changed.
func (w *writer) hosts(ctx context.Context) ([]document.Block, error) {
	const across = 4
	// Settings are written once a day, so a short period may hold no reading of its own.
	filter := store.Filter{From: w.Period.From.Add(-2 * unit.Day), To: w.Period.To, Last: 1}
	settings, err := store.Select[row.Setting](ctx, w.Store, filter)
	if err != nil {
		return nil, err
	}
	findings, err := store.Select[row.Finding](ctx, w.Store, filter)
	if err != nil {
		return nil, err
	}
	values, lastRead := map[string]map[string]string{}, map[string]time.Time{}
	for _, setting := range settings {
		if values[setting.Node] == nil && slices.ContainsFunc(w.Paths, func(p *site.Path) bool { return slices.Contains(p.Between, setting.Node) }) {
			values[setting.Node] = map[string]string{}
		}
		if own := values[setting.Node]; own != nil {
			own[setting.Name], lastRead[setting.Node] = setting.Value, setting.Time
		}
	}
	blocks := []document.Block{w.part("hosts")}
	if len(values) == 0 {
		return append(blocks, document.Paragraph(w.say("settings_none"))), nil
	}
	blocks = append(blocks, document.Paragraph(w.say("settings")))
	for nodes := range slices.Chunk(site.Names(values), across) {
		blocks = append(blocks, document.Figure{Chart: w.settingsTable(nodes, values)})
	}
	audit := w.table("audit")
	slices.SortStableFunc(findings, func(a, b row.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Node, b.Node))
	})
	for _, finding := range findings {
		if finding.Time.Equal(lastRead[finding.Node]) && finding.Severity != row.SeverityOK {
			audit.Add(finding.Node, w.say("severity_"+string(finding.Severity)), w.voice.Repeat(finding.Sentence))
		}
	}
	changes := slices.DeleteFunc(w.reader.eventsIn(w.Period, w.Paths...), func(e row.Event) bool { return e.Kind != row.TuningChange })
	return append(append(blocks, w.tabled("audit", audit)), w.eventTable("tuning_events", changes)...), nil
}

func (w *writer) settingsTable(nodes []string, values map[string]map[string]string) chart.Table {
	table := w.table("settings")
	for _, node := range nodes {
		table.Columns = append(table.Columns, chart.Column{Title: node})
	}
	for _, name := range shownSettings() {
		cells := []string{name}
		for _, node := range nodes {
			cells = append(cells, cmp.Or(values[node][name], "–"))
		}
		table.Add(cells...)
	}
	return table
}
