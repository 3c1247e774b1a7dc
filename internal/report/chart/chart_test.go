package chart_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/phrase"
	"longhaul/internal/report/canvas"
	"longhaul/internal/report/canvas/canvastest"
	"longhaul/internal/report/chart"
)

type maker struct{ *rand.Rand }

func (m maker) name() string {
	return strings.Repeat("Wá→ ", m.IntN(3)) + strings.Repeat("m", 1+m.IntN(2)*m.IntN(62))
}

func (m maker) names(most int) (names []string) {
	for i := range 1 + m.IntN(most) {
		names = append(names, fmt.Sprint(m.name(), i))
	}
	return names
}

func (m maker) clock(t *testing.T) chart.Axis {
	zone, err := time.LoadLocation([]string{"UTC", "America/Santiago", "Asia/Kathmandu"}[m.IntN(3)])
	require.NoError(t, err)
	from := time.Unix(1.8e9+m.Int64N(4e7), 0)
	length := time.Duration(math.Pow(10, 8.5*m.Float64())) * time.Second
	return chart.Axis{Clock: &phrase.Voice{Language: phrase.Spanish, Zone: zone}, From: from, To: from.Add(length)}
}

func (m maker) plot(t *testing.T) chart.Chart {
	plot := chart.Plot{X: m.clock(t), Y: chart.Axis{Unit: chart.BitRate, Floating: m.IntN(2) == 0}}
	level, swing := math.Pow(10, 14*m.Float64()-3), float64(m.IntN(2))*math.Pow(10, -5*m.Float64())
	for _, name := range m.names(30) {
		series := chart.Series{Name: name, Color: chart.Blue, Style: chart.Style(m.IntN(int(chart.Band) + 1))}
		for i, count := 0, m.IntN(20); i < count; i++ {
			at := plot.X.From.Add(plot.X.To.Sub(plot.X.From) / time.Duration(count) * time.Duration(i))
			y := []float64{math.NaN(), level, level * (1 + swing*m.Float64())}[m.IntN(3)]
			series.Points = append(series.Points, chart.Point{X: chart.Seconds(at), Y: y, Top: y})
		}
		plot.Series = append(plot.Series, series)
	}
	return plot
}

func (m maker) grids(t *testing.T) []chart.Chart {
	matrix := chart.Matrix{Down: m.name(), Across: m.name(), Rows: m.names(140), Columns: m.names(60), Squares: map[[2]int]chart.Square{{0, 0}: {Text: m.name()}}}
	timeline, ranking, table, tiles := chart.Timeline{X: m.clock(t)}, chart.Ranking{Unit: chart.BitRate}, chart.Table{}, chart.Tiles{}
	for _, name := range m.names(6) {
		timeline.Lanes = append(timeline.Lanes, chart.Lane{Name: name, Spans: []chart.Span{{To: 2e9, Name: name}}})
		ranking.Bars = append(ranking.Bars, chart.Bar{Name: name, Value: []float64{0, math.NaN(), 1e9 * m.Float64()}[m.IntN(3)]})
		table.Columns = append(table.Columns, chart.Column{Title: name, Numeric: m.IntN(2) == 0})
		tiles = append(tiles, chart.Tile{Name: name, Value: m.name()})
	}
	table.Add(strings.Split(strings.Repeat(m.name()+"|", len(table.Columns)), "|")[:len(table.Columns)]...)
	return []chart.Chart{matrix, timeline, ranking, table, tiles, chart.Blank(m.name())}
}

func TestNoLabelIsClippedOrCovered(t *testing.T) {
	for seed := range uint64(150) {
		m := maker{rand.New(rand.NewPCG(seed, 0))}
		for _, c := range append(m.grids(t), m.plot(t)) {
			canvastest.Legible(t, fmt.Sprintf("seed %d %T", seed, c), c.Draw(200+700*m.Float64()))
		}
	}
}

func TestALineBreaksWhereNothingWasMeasured(t *testing.T) {
	series := chart.Series{Color: chart.Red}
	for _, x := range []float64{1, 2, 3, 4, 10, 11, 12, 20} {
		series.Points = append(series.Points, chart.Point{X: x, Y: 5})
	}
	var runs []int
	for _, mark := range (chart.Plot{Series: []chart.Series{series}}).Draw(300).Marks {
		if shape, is := mark.(canvas.Shape); is && shape.Stroke == chart.Red {
			runs = append(runs, len(shape.Points))
		}
	}
	assert.Equal(t, []int{4, 3, 1}, runs)
	assert.InDelta(t, 22.5, chart.Overdue([]chart.Series{series}), 1e-9)
}

func TestClockTicksStayOnLocalMidnightAcrossAChangeOfClocks(t *testing.T) {
	zone, err := time.LoadLocation("America/Santiago")
	require.NoError(t, err)
	from := time.Date(2027, 9, 2, 12, 0, 0, 0, zone)
	axis := chart.Axis{Clock: &phrase.Voice{Language: phrase.English, Zone: zone}, From: from, To: from.AddDate(0, 0, 6)}
	assert.Subset(t, canvastest.Legible(t, "", chart.Plot{X: axis}.Draw(500)), []string{"3 Sep", "4 Sep", "5 Sep", "6 Sep", "7 Sep", "8 Sep"})
}
