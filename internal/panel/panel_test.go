package panel

import (
	"strings"
	"testing"
	"time"

	"github.com/influxdata/influxql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

// The values of every panel are tested on a real InfluxDB, in the package grafana.

func TestEveryPanelSaysItsQuestionInBothLanguages(t *testing.T) {
	for _, p := range All() {
		assert.Regexp(t, `^[A-Z][^?]+\? .+\.$`, p.Description.EN, p.ID)
		assert.Regexp(t, `^¿[^?]+\? .+\.$`, p.Description.ES, p.ID)
		assert.NotEmpty(t, p.Title.ES, p.ID)
		for _, column := range p.Columns {
			assert.NotEmpty(t, column.Title.ES, p.ID)
		}
	}
	for _, dashboard := range Dashboards() {
		for _, p := range dashboard.Panels() {
			assert.Equal(t, dashboard.Scope, p.Scope, p.ID)
		}
	}
}

func TestATypedNameStaysTextInEveryQuery(t *testing.T) {
	const name = `x' OR "a" = '\'; DROP DATABASE longhaul; $timeFilter $out`
	view := View{To: time.Unix(86400, 0), From: time.Unix(0, 0), Paths: []row.Direction{{Src: name, Dst: name}}, Profile: name, Sweep: name, Node: name, Uplink: name}
	for _, p := range All() {
		statements, err := p.InfluxQL(view)
		require.NoError(t, err)
		for _, statement := range statements {
			parsed, err := influxql.ParseQuery(statement)
			require.NoError(t, err, statement)
			assert.Len(t, parsed.Statements, 1)
			assert.NotRegexp(t, `DROP|\$`, strings.ReplaceAll(statement, influxql.QuoteString(name), ""))
		}
	}
}

func TestAPanelRefusesAViewThatLacksItsSubject(t *testing.T) {
	_, err := latency().InfluxQL(View{})
	assert.EqualError(t, err, "the panel latency shows one path, and 0 are selected; name one")
	_, err = audit().InfluxQL(View{})
	assert.EqualError(t, err, "the panel audit shows one node; name it")
	_, err = Find("smoke")
	assert.ErrorContains(t, err, `there is no panel "smoke"; use one of grid, `)
}

func TestAStoredSentenceAndAStateAreShownInTheViewsLanguage(t *testing.T) {
	answer := []Result{{
		Tags:    map[string]string{"src": "a", "dst": "b", "family": "ipv4"},
		Columns: []string{"time", "health", "bps", "summary", "phrase", "figures"},
		Values:  [][]any{{int64(0), int64(row.Unhealthy), nil, "b answers no ping.", "state.down", `{"node":"b"}`}},
	}}
	table := pathNow().Shape(View{Voice: phrase.Voice{Language: phrase.Spanish, Zone: time.UTC}}, [][]Result{answer}).Table
	assert.Equal(t, "Estado", table.Headings[3])
	assert.Equal(t, Cell{Text: "caído", Value: 3, Colour: Bad}, table.Rows[0][3])
	assert.Equal(t, "b no responde a ningún ping.", table.Rows[0][8].Text)
}
