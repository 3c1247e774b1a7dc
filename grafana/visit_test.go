package grafana_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/panel"
	"longhaul/internal/store"
	"longhaul/internal/store/storetest"
)

// page is a dashboard, opened on a time range with some of its variables chosen.
type page struct {
	File   string            `json:"file"`
	From   int64             `json:"from"`
	To     int64             `json:"to"`
	Chosen map[string]string `json:"chosen"`
}

func open(dashboards []panel.Dashboard, from, to time.Time, chosen map[string]string) []page {
	var pages []page
	for _, dashboard := range dashboards {
		pages = append(pages, page{filepath.Join("dashboards", dashboard.ID+".json"), from.UnixMilli(), to.UnixMilli(), chosen})
	}
	return pages
}

// seen is what chain/visit.cjs prints.
type seen struct {
	Pages []struct {
		Options map[string][]string
		Marks   []struct {
			Time, End int64
			Text, Tag string
		}
		Panels []shown
	}
	Alerts map[string]string
}

type shown struct {
	Series []struct {
		Name      string
		Colour    panel.Colour
		Unit      panel.Unit
		X, Y, Low []*float64
	}
	Headings []string
	Units    []panel.Unit
	Rows     [][]struct {
		Text, Link string
		Value      *float64
		Colour     panel.Colour
	}
	Edges []string
}

// visit runs pages and the alert rules through the chain, logged in as Grafana is.
func visit(t *testing.T, db *store.Store, pages ...page) seen {
	t.Helper()
	_, err := os.Stat("chain/node_modules")
	require.NoError(t, err, "run make test, or npm ci in grafana/chain")
	job, err := json.Marshal(map[string]any{
		"source": map[string]string{"url": db.URL, "user": store.ReaderUser, "password": storetest.ReaderPassword, "database": store.Database},
		"pages":  pages, "rules": alertRules(t),
	})
	require.NoError(t, err)
	var complaint strings.Builder
	node := exec.CommandContext(t.Context(), "node", "chain/visit.cjs")
	node.Stdin, node.Stderr = bytes.NewReader(job), &complaint
	printed, err := node.Output()
	require.NoError(t, err, complaint.String())
	var all seen
	require.NoError(t, json.Unmarshal(printed, &all))
	return all
}

func number(value *float64) float64 {
	if value == nil {
		return math.NaN()
	}
	return *value
}

func numbers(values []*float64) []float64 {
	var list []float64
	for _, value := range values {
		list = append(list, number(value))
	}
	return list
}

// data puts what Grafana would show into the catalogue's own shapes, so that one expectation serves both.
func (s shown) data(kind panel.Kind) panel.Data {
	var d panel.Data
	for _, series := range s.Series {
		d.Series = append(d.Series, panel.Series{Name: series.Name, Colour: series.Colour, X: numbers(series.X), Y: numbers(series.Y), Low: numbers(series.Low)})
	}
	d.Table.Headings = s.Headings
	for _, row := range s.Rows {
		var cells []panel.Cell
		for _, cell := range row {
			cells = append(cells, panel.Cell{Text: cell.Text, Value: number(cell.Value), Colour: cell.Colour})
		}
		d.Table.Rows = append(d.Table.Rows, cells)
	}
	if kind != panel.Matrix || len(s.Rows) == 0 {
		return d
	}
	matrix := panel.MatrixData{Columns: s.Headings[1:]}
	for _, cells := range d.Table.Rows {
		matrix.Rows, matrix.Cells = append(matrix.Rows, cells[0].Text), append(matrix.Cells, cells[1:])
	}
	return panel.Data{Matrix: matrix}
}
