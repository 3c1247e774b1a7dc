package synthetic_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/synthetic"
)

var end = time.Date(2027, 6, 1, 6, 0, 0, 0, time.UTC)

func rowsIn(t *testing.T, h synthetic.History, spans ...synthetic.Span) []row.Row {
	t.Helper()
	s, err := h.Site()
	require.NoError(t, err)
	var all []row.Row
	for _, span := range spans {
		require.NoError(t, h.RowsIn(s, span, func(rows []row.Row) error {
			all = append(all, rows...)
			return nil
		}))
	}
	row.SortByTime(all)
	return all
}

func TestSiteFileIsValidForAnyNumberOfPaths(t *testing.T) {
	for _, paths := range []int{1, 4, 5, 50, 500} {
		s, err := site.Parse(synthetic.History{Paths: paths, Days: 90, End: end}.SiteFile() + synthetic.Services)
		require.NoError(t, err)
		assert.Len(t, s.Paths, paths)
		assert.True(t, s.Synthetic)
	}
}

func TestRowsDoNotDependOnHowTheSpanIsCut(t *testing.T) {
	h := synthetic.History{Seed: 3, Paths: 1, Days: 14, End: end, Tick: 10 * time.Minute}
	cut := h.Start().Add(100*time.Hour + 7*time.Minute)
	whole := rowsIn(t, h, synthetic.Span{From: h.Start(), To: end})
	assert.Equal(t, whole, rowsIn(t, h, synthetic.Span{From: h.Start(), To: cut}, synthetic.Span{From: cut, To: end}))
	_, err := row.Encode(whole...)
	assert.NoError(t, err)
}

func TestLoadRefusesARealSite(t *testing.T) {
	s, err := site.Parse("nodes: {a: {address: 127.0.0.1}}")
	require.NoError(t, err)
	assert.ErrorContains(t, synthetic.Demo(end).Load(t.Context(), s, nil), "synthetic: true")
}
