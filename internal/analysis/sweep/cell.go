// Package sweep chooses a sweep's next cell, and draws conclusions from the cells that have run.
package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stats"
	"longhaul/internal/unit"
)

const (
	// keptTests bounds a continuous sweep's state, and lets its result follow the path.
	keptTests = 20
	// autoWindow is how far Linux's autotuning opens a stream by default.
	autoWindow = 4 * unit.MiB
)

// Cell is one profile in one direction, with what its tests measured.
type Cell struct {
	row.Direction
	Profile site.Profile `json:"profile"`

	BPS      []float64 `json:"bps,omitempty"`
	IdleMs   []float64 `json:"idle_ms,omitempty"`
	LoadedMs []float64 `json:"loaded_ms,omitempty"`
	// Used is the congestion control that ran, which the profile may have left to the host.
	Used    string      `json:"used,omitempty"`
	Failure row.Outcome `json:"failure,omitzero"`
}

// Add takes in a test, or its failure.
func (c *Cell) Add(test row.Throughput) {
	if c.Failure = test.Outcome; !test.OK() || test.BPS == nil {
		return
	}
	keep := func(values []float64, value *float64) []float64 {
		if value == nil {
			return values
		}
		return append(values[max(0, len(values)+1-keptTests):], *value)
	}
	c.Failure, c.Used = row.Outcome{}, test.Congestion
	c.BPS, c.IdleMs = keep(c.BPS, test.BPS), keep(c.IdleMs, test.IdleRTTMedianMs)
	c.LoadedMs = keep(c.LoadedMs, cmp.Or(test.LoadedRTTMedianMs, test.TCPRTTMs))
}

func (c *Cell) measured() bool { return len(c.BPS) > 0 }

func (c *Cell) rate() float64 { return stats.Mean(c.BPS) }

func (c *Cell) window() unit.Size { return cmp.Or(c.Profile.Window, autoWindow) }

// load is the most that the cell asks to keep in flight.
func (c *Cell) load() unit.Size { return c.window() * unit.Size(c.Profile.Streams) }

// variant is the cell's settings other than streams and window.
func (c *Cell) variant() site.Profile {
	variant := c.Profile
	variant.Streams, variant.Window = 0, 0
	return variant
}

// Label names the cell by its settings, as in 4 × 512 KiB cubic.
func (c *Cell) Label() string {
	window := "auto"
	if c.Profile.Window > 0 {
		window = c.Profile.Window.String()
	}
	return strings.TrimSpace(fmt.Sprintf("%d × %s %s", c.Profile.Streams, window, c.variantLabel()))
}

func (c *Cell) variantLabel() string {
	var words []string
	for _, s := range settingsOf(c.variant()) {
		if s.key == "congestion" || s.key == "protocol" {
			words = append(words, s.value)
		} else {
			words = append(words, s.key+"="+strings.ReplaceAll(s.value, " ", ""))
		}
	}
	return strings.Join(words, " ")
}

// gentler orders cells by their load, then by streams, and puts the one paced lower first.
func gentler(a, b *Cell) int {
	unpaced := 1e6 * unit.Gbps
	return cmp.Or(cmp.Compare(a.load(), b.load()), a.Profile.Streams-b.Profile.Streams,
		cmp.Compare(cmp.Or(a.Profile.Rate, unpaced), cmp.Or(b.Profile.Rate, unpaced)))
}

// grid is cells of one direction, the gentlest first.
type grid []*Cell

func gridOf(cells []Cell, direction row.Direction) grid {
	var g grid
	for i := range cells {
		if cells[i].Direction == direction {
			g = append(g, &cells[i])
		}
	}
	slices.SortStableFunc(g, gentler)
	return g
}

func (g grid) where(keep func(*Cell) bool) grid {
	return slices.DeleteFunc(slices.Clone(g), func(c *Cell) bool { return !keep(c) })
}

func (g grid) like(cell *Cell) grid {
	return g.where(func(c *Cell) bool { return c.variant() == cell.variant() })
}

// contenders are the cells that can be recommended. UDP does not yield to others, so it is one only where nothing else ran.
func (g grid) contenders() grid {
	measured := g.where((*Cell).measured)
	if tcp := measured.where(func(c *Cell) bool { return c.Profile.Protocol != "udp" }); len(tcp) > 0 {
		return tcp
	}
	return measured
}

func (g grid) fastest() *Cell {
	return slices.MaxFunc(g, func(a, b *Cell) int { return cmp.Compare(a.rate(), b.rate()) })
}

// gentlest is the first cell that reaches a share of the fastest's rate. Among equally gentle ones it is the fastest.
func (g grid) gentlest(share float64) *Cell {
	enough := share * g.fastest().rate()
	good := g.where(func(c *Cell) bool { return c.rate() >= enough })
	return good.where(func(c *Cell) bool { return gentler(c, good[0]) == 0 }).fastest()
}

// idleMs is zero where no ping was answered.
func (g grid) idleMs() float64 {
	var all []float64
	for _, c := range g {
		all = append(all, c.IdleMs...)
	}
	if len(all) == 0 {
		return 0
	}
	return stats.Median(all)
}
