package site

import "longhaul/internal/unit"

// Uplink is a link that several nodes share.
type Uplink struct {
	Capacity unit.Rate `json:"capacity" doc:"Its rate."`
}

func (u *Uplink) check(c *checker, _ string) { c.checkRate(&u.Capacity) }
