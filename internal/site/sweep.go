package site

import "longhaul/internal/unit"

// Sweep is a grid of profiles to try on one path.
type Sweep struct {
	Between    []string      `json:"between" doc:"The path's two nodes."`
	Streams    []int         `json:"streams" range:"1,128" doc:"Stream counts to try."`
	Window     []unit.Size   `json:"window" doc:"Windows to try; auto is one."`
	Congestion []string      `json:"congestion" doc:"Congestion controls to try."`
	Duration   unit.Duration `json:"duration" doc:"Time measured in each cell."`
	Search     string        `json:"search" enum:"grid,adaptive" doc:"Default grid."`
}

func (w *Sweep) check(c *checker, _ string) {
	c.checkPair(w, &w.Between)
}
