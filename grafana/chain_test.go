package grafana_test

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/hub/rollups"
	"longhaul/internal/panel"
	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/store/storetest"
)

// chosen names the path from its far end, as a click on the way back does.
var chosen = map[string]string{"src": "l.b", "dst": "campus"}

func viewOf(from, to time.Time) panel.View {
	return panel.View{
		From: from, To: to, Paths: []row.Direction{out}, Profile: "bulk", Node: "campus", Uplink: "border",
		Voice: phrase.Voice{Language: phrase.English, Zone: zone},
	}
}

// load asks as the live page and the reports do.
func load(t *testing.T, db *store.Store, p panel.Panel, view panel.View) panel.Data {
	t.Helper()
	if p.Scope == panel.OfSite {
		view.Paths = nil
	}
	if p.Current || strings.HasPrefix(p.ID, "weeks-") {
		view.To = time.Now()
	}
	data, err := panel.Load(t.Context(), p, view, db.Query)
	require.NoError(t, err)
	return data
}

// eachPanel goes through what a visit to some dashboards saw.
func eachPanel(dashboards []panel.Dashboard, all seen, check func(panel.Panel, shown)) {
	for i, dashboard := range dashboards {
		for j, p := range dashboard.Panels() {
			check(p, all.Pages[i].Panels[j])
		}
	}
}

func hasLongForm(p panel.Panel) bool {
	return slices.ContainsFunc(p.Queries, func(q panel.Query) bool { return q.Long != "" })
}

func (s shown) text(p panel.Panel) string {
	return describe(p, s.data(p.Kind)) + strings.Join(s.Edges, "\n")
}

func tidy(expected string, now time.Time) string {
	return strings.NewReplacer("\t", "", "HOUR", strconv.Itoa(now.Add(-time.Hour).In(zone).Hour())).Replace(strings.TrimSpace(expected))
}

func TestEveryPanelWithData(t *testing.T) {
	t.Parallel()
	db, now := storetest.Start(t), time.Now()
	s, err := site.Parse(fmt.Sprintf(siteFile, now.Add(-time.Hour).In(zone).Format(time.DateOnly), now.In(zone).Format(time.DateOnly)))
	require.NoError(t, err)
	require.NoError(t, db.Write(t.Context(), fixture(now)...))
	monday, nextMonday := may(5, 0, 0), may(12, 0, 0)
	require.NoError(t, rollups.Rebuild(t.Context(), db, s, monday, nextMonday))
	require.NoError(t, rollups.Rebuild(t.Context(), db, s, now.AddDate(0, 0, -11), now))

	spring, summer := monday.AddDate(0, 0, -30), monday.AddDate(0, 0, 60)
	every, path := panel.Dashboards(), panel.Dashboards()[1:2]
	long := slices.DeleteFunc(panel.Dashboards(), func(d panel.Dashboard) bool { return !slices.ContainsFunc(d.Panels(), hasLongForm) })
	all := visit(t, db, slices.Concat(
		open(every, monday, nextMonday, chosen),
		open(every, now.Add(-10*time.Minute), now, map[string]string{"src": "edge", "node": "edge", "nodes": "edge"}),
		open(path, now.Add(-path[0].Range), now, chosen),
		open(long, spring, summer, chosen),
	)...)
	n := len(every)
	week, deadNode, today, quarter := seen{Pages: all.Pages[:n]}, seen{Pages: all.Pages[n:]}, seen{Pages: all.Pages[2*n:]}, seen{Pages: all.Pages[2*n+1:]}

	t.Run("over a week", func(t *testing.T) {
		assert.Len(t, overTheWeek, len(panel.All()))
		eachPanel(every, week, func(p panel.Panel, grafana shown) {
			require.NotEmpty(t, overTheWeek[p.ID], "the panel %s has no test", p.ID)
			expect(t, db, p, viewOf(monday, nextMonday), grafana, tidy(overTheWeek[p.ID], now))
		})
	})
	t.Run("over a quarter, from the rollups", func(t *testing.T) {
		eachPanel(long, quarter, func(p panel.Panel, grafana shown) {
			if hasLongForm(p) {
				require.NotEmpty(t, overAQuarter[p.ID], "the long form of %s has no test", p.ID)
				expect(t, db, p, viewOf(spring, summer), grafana, tidy(overAQuarter[p.ID], now))
			}
		})
	})
	t.Run("with a dead node", func(t *testing.T) {
		eachPanel(every, deadNode, func(p panel.Panel, grafana shown) {
			if p.ID == "grid" || p.ID == "worst-paths" || p.ID == "path-now" || p.ID == "silent-nodes" {
				assert.Contains(t, grafana.text(p), "(grey)", p.ID)
			} else if p.Scope != panel.OfSite {
				assert.Empty(t, grafana.text(p), "%s must not carry a last good value on", p.ID)
			}
			assert.NotContains(t, grafana.text(p), "green", p.ID)
		})
	})
	t.Run("the first minute's rows show at once", func(t *testing.T) {
		eachPanel(path, today, func(p panel.Panel, grafana shown) {
			assert.True(t, grafana.text(p) != "" || p.ID == "changes", p.ID)
		})
	})
	t.Run("variables, annotations and links", func(t *testing.T) { checkNavigation(t, week) })
	assert.Equal(t, map[string]string{"longhaul-open-incidents": "Alerting", "longhaul-silent-hub": "OK"}, all.Alerts)
}

func expect(t *testing.T, db *store.Store, p panel.Panel, view panel.View, grafana shown, expected string) {
	t.Helper()
	assert.Equal(t, expected, grafana.text(p), "%s in Grafana", p.ID)
	if p.Kind == panel.Graph {
		return
	}
	own := load(t, db, p, view)
	assert.Equal(t, expected, describe(p, own), "%s in a report", p.ID)
	for _, series := range grafana.Series {
		assert.True(t, series.Unit == p.Unit || p.Kind == panel.Timeline, "the unit of %s", p.ID)
	}
	for i, heading := range own.Table.Headings {
		assert.Equal(t, heading, grafana.Headings[i], p.ID)
		assert.Equal(t, p.Columns[i].Unit, grafana.Units[i], p.ID)
	}
}

func checkNavigation(t *testing.T, week seen) {
	pages := map[string]int{}
	for i, dashboard := range panel.Dashboards() {
		pages[dashboard.ID] = i
	}
	options := func(dashboard string) map[string][]string { return week.Pages[pages[dashboard]].Options }
	assert.Equal(t, map[string][]string{
		"src": {"campus", "edge", "l.b", "lab"}, "dst": {"campus"}, "family": {"ipv4", "ipv6"},
		"near": {"campus"}, "far": {"l.b"}, "profile": {"bulk", "single"},
	}, options("path"))
	assert.Equal(t, []string{"grid"}, options("tuning")["sweep"])
	assert.Equal(t, []string{"campus", "edge", "l.b", "lab"}, options("noc")["nodes"])
	assert.Equal(t, []string{"campus", "edge", "l.b"}, options("hosts")["node"])
	assert.Equal(t, []string{"border"}, options("uplinks")["uplink"])

	marks := func(dashboard string) (lines []string) {
		for _, mark := range week.Pages[pages[dashboard]].Marks {
			lines = append(lines, fmt.Sprintf("%s %s %.0fh %s", moment(float64(mark.Time)), mark.Tag, float64(max(mark.End-mark.Time, 0))/36e5, mark.Text))
		}
		return lines
	}
	const window, tuned = "Thu 09:00 maintenance 2h New switch.", "Wed 09:00 tuning_change 0h rmem_max grew."
	assert.Equal(t, []string{
		"Fri 09:00 incident 0h It was slow.", tuned, "Tue 09:00 route_change 0h Rerouted, 22 ms longer.", "Fri 09:00 incident 1h It was slow.", window,
	}, marks("path"))
	assert.Equal(t, []string{tuned, window}, marks("hosts"))
	assert.Equal(t, []string{window}, marks("monitor"))

	wall := week.Pages[pages["noc"]].Panels
	red, worst, silent := wall[0].Rows[0][4], wall[2].Rows[0][3], wall[3].Rows[0][0]
	assert.Equal(t, panel.Bad, red.Colour)
	assert.Regexp(t, `^/d/longhaul-path\?var-src=campus&var-dst=lab&from=\d+&to=\d+$`, red.Link)
	assert.Contains(t, worst.Link, "/d/longhaul-path?var-src=campus&var-dst=lab&var-family=ipv4&")
	assert.Contains(t, silent.Link, "/d/longhaul-hosts?var-node=edge&")
	eachPanel(panel.Dashboards(), week, func(p panel.Panel, grafana shown) {
		for _, cell := range slices.Concat(grafana.Rows...) {
			link, err := url.Parse(cell.Link)
			require.NoError(t, err)
			for name := range link.Query() {
				if variable, is := strings.CutPrefix(name, "var-"); is {
					assert.Contains(t, options(strings.TrimPrefix(link.Path, "/d/longhaul-")), variable, "a link of %s", p.ID)
				}
			}
		}
	})
}

func TestEveryPanelWithNoDataButWhatADeadHubLeft(t *testing.T) {
	t.Parallel()
	db, now := storetest.Start(t), time.Now()
	last := at(now.Add(-4 * time.Minute))
	require.NoError(t, db.Write(t.Context(),
		row.PathEnds{Stamp: at(time.Unix(0, 0)), Direction: back, Near: out.Src, Far: out.Dst},
		row.PathState{Stamp: last, Direction: out, Health: row.Healthy}, row.Heartbeat{Stamp: last, OpenIncidents: 1}))
	all := visit(t, db, open(panel.Dashboards(), now.Add(-24*time.Hour), now, chosen)...)
	eachPanel(panel.Dashboards(), all, func(p panel.Panel, grafana shown) {
		assert.Equal(t, shown{}, grafana, p.ID)
		assert.True(t, load(t, db, p, viewOf(now.Add(-24*time.Hour), now)).Empty(), p.ID)
	})
	assert.Equal(t, map[string]string{"longhaul-open-incidents": "OK", "longhaul-silent-hub": "Alerting"}, all.Alerts)

	require.NoError(t, db.Write(t.Context(), row.Heartbeat{Stamp: at(time.Now())}))
	assert.Equal(t, map[string]string{"longhaul-open-incidents": "OK", "longhaul-silent-hub": "OK"}, visit(t, db).Alerts)
}
