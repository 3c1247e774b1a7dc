// Package routetest makes synthetic traces with known changes, and scores detectors on them.
package routetest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"longhaul/internal/analysis/route"
	"longhaul/internal/row"
)

// stage is a stretch of a route: its equal-cost branches, each a list of routers.
type stage [][]router

type router struct {
	address string
	// silence is the chance that a trace gets no answer from it.
	silence float64
}

// World is one direction, whose route can be traced and changed.
type World struct {
	draw    *rand.Rand
	stages  []stage
	former  []stage
	routers int
	// deal decides which branch each flow takes.
	deal uint64
}

// NewWorld has 8 to 18 stages, up to three of them balanced over 2 to 4 branches, some of unequal length.
func NewWorld(seed uint64) *World {
	w := &World{draw: rand.New(rand.NewPCG(seed, 0)), deal: seed}
	for range 8 + w.draw.IntN(11) {
		w.stages = append(w.stages, stage{{w.anyRouter()}})
	}
	for range w.draw.IntN(4) {
		var branches stage
		length, uneven := 1+w.draw.IntN(3), w.draw.IntN(5) == 0
		for branch := range 2 + w.draw.IntN(3) {
			routers := []router{w.router()}
			for len(routers) < length || uneven && branch == 0 && len(routers) == length {
				routers = append(routers, w.anyRouter())
			}
			branches = append(branches, routers)
		}
		w.stages[w.middle()] = branches
	}
	return w
}

func (w *World) middle() int { return 1 + w.draw.IntN(len(w.stages)-2) }

func (w *World) router() router {
	w.routers++
	return router{fmt.Sprintf("198.18.%d.%d", w.routers/250, w.routers%250+1), 0.05}
}

// anyRouter may be one that never answers, or that limits its answers.
func (w *World) anyRouter() router {
	r := w.router()
	r.silence = []float64{1, 0.4, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05}[w.draw.IntN(8)]
	return r
}

// Reroute replaces a single hop (half of the time), replaces a stretch, or returns to the last route.
func (w *World) Reroute() {
	kind, old := w.draw.IntN(4), w.stages
	if kind == 0 && w.former != nil {
		w.stages, w.former = w.former, old
		return
	}
	w.stages, w.former = slices.Clone(old), old
	at := w.middle()
	for old[at][0][0].silence == 1 { // nothing could show that such a hop was replaced
		at = w.middle()
	}
	if kind == 1 {
		detour := []stage{{{w.router()}}, {{w.anyRouter()}}, {{w.anyRouter()}}}[:1+w.draw.IntN(3)]
		w.stages = slices.Replace(w.stages, at, min(at+1+w.draw.IntN(2), len(old)-1), detour...)
		return
	}
	w.stages[at] = slices.Clone(old[at])
	w.stages[at][0] = append([]router{w.router()}, old[at][0][1:]...)
}

// Redeal makes the routers balance flows anew, as a restart does.
func (w *World) Redeal() { w.deal = w.draw.Uint64() }

// Trace is one flow's trace. One in ten is cut short.
func (w *World) Trace(flow int) (hops row.Hops) {
	for _, branches := range w.stages {
		// The last branch's first router is never replaced, so it names the stage.
		name := branches[len(branches)-1][0].address
		pick := rand.New(rand.NewPCG(w.deal+uint64(flow), uint64(name[len(name)-1])<<8|uint64(name[len(name)-2])))
		for _, r := range branches[pick.IntN(len(branches))] {
			hop := row.Hop{LossPct: 100}
			if w.draw.Float64() >= r.silence {
				hop = row.Hop{Addresses: []string{r.address}, RTTMs: float64(len(hops) + 1)}
			}
			hops = append(hops, hop)
		}
	}
	if w.draw.IntN(10) == 0 {
		hops = hops[:1+w.draw.IntN(len(hops))]
	}
	return hops
}

// Survey traces the first so many flows.
func (w *World) Survey(flows int) route.Survey {
	survey := route.Survey{}
	for flow := range flows {
		survey[flow] = w.Trace(flow)
	}
	return survey
}
