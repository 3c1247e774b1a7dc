package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"longhaul/internal/report/chart"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
	"longhaul/internal/store"
	"longhaul/internal/unit"
)

// sweeps shows the last result of each sweep and direction, and proposes what it recommends.
func (c *chapter) sweeps(ctx context.Context) (blocks []document.Block, err error) {
	// The store keeps text on one line.
	lines := strings.NewReplacer(" net.", "\nnet.", " # ", "\n# ")
	for _, d := range c.Directions() {
		results, err := store.Select[row.SweepAdvice](ctx, c.Store, store.Filter{From: c.From, To: c.To, Direction: d.Direction, Last: 1})
		if err != nil {
			return nil, err
		}
		for _, advice := range results {
			cells, err := store.Select[row.SweepCell](ctx, c.Store, store.Filter{
				From: advice.Time, To: advice.Time.Add(time.Nanosecond), Direction: d.Direction, Equal: map[string]string{"sweep": advice.Sweep},
			})
			if err != nil {
				return nil, err
			}
			figures := row.Figures{"direction": d.String(), "sweep": advice.Sweep, "at": advice.Time.Unix(), "recommended": advice.Recommended, "rate": advice.BPS}
			c.proposals = append(c.proposals, c.tell("sweep_proposal", figures))
			blocks = append(blocks, c.shown.Figure(c.tell("sweep", figures), "", c.sweepMatrix(cells, advice.FastestBPS)),
				document.Paragraph(c.voice.Repeat(advice.Sentence)),
				document.Code(fmt.Sprintf("# site.yml\nprofiles:\n  %s: %s\n%s", advice.Sweep, advice.Profile, lines.Replace(advice.Sysctls))))
		}
	}
	if len(blocks) == 0 {
		return nil, nil
	}
	return append([]document.Block{c.section("sweeps")}, blocks...), nil
}

// sweepMatrix has a column for each count of streams, and a row for each window and other setting.
func (c *chapter) sweepMatrix(cells []row.SweepCell, fastest float64) chart.Matrix {
	m := chart.Matrix{Down: c.say("sweep_window"), Across: c.say("sweep_streams"), Squares: map[[2]int]chart.Square{}}
	place := func(labels *[]string, label string) int {
		if !slices.Contains(*labels, label) {
			*labels = append(*labels, label)
		}
		return slices.Index(*labels, label)
	}
	slices.SortFunc(cells, func(a, b row.SweepCell) int { return a.Streams - b.Streams })
	for _, cell := range cells {
		place(&m.Columns, fmt.Sprint(cell.Streams))
	}
	slices.SortFunc(cells, func(a, b row.SweepCell) int {
		return cmp.Or(cmp.Compare(a.Variant, b.Variant), cmp.Compare(a.WindowBytes, b.WindowBytes))
	})
	for _, cell := range cells {
		window, square := "auto", chart.Square{Text: "–", Color: chart.Rule, Tip: cell.Detail}
		if cell.WindowBytes > 0 {
			window = unit.Size(cell.WindowBytes).String()
		}
		if cell.BPS != nil {
			square = chart.Square{Text: chart.BitRate.Format(*cell.BPS), Color: chart.Heat(*cell.BPS / max(fastest, 1)), Chosen: cell.Recommended}
		}
		m.Squares[[2]int{place(&m.Rows, window+" "+cell.Variant), place(&m.Columns, fmt.Sprint(cell.Streams))}] = square
	}
	m.Keys = append(chart.HeatKeys(chart.BitRate, fastest), chart.Key{Name: c.say("sweep_chosen"), Color: chart.Red})
	return m
}
