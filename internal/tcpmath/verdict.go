package tcpmath

import (
	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

// Judge names what held a test back, and says so with its evidence and remedy.
func Judge(e Evidence) (row.Limit, row.Sentence) {
	figures := row.Figures{"rate": float64(e.Rate)}
	switch {
	case e.Cap > 0 && e.Rate >= 0.93*e.Cap:
		figures["cap"] = float64(e.Cap)
		return row.LimitRateCap, phrase.New("verdict.paced", figures)
	case e.Capacity > 0 && e.Rate >= 0.9*e.payloadCapacity():
		figures["capacity"] = float64(e.Capacity)
		return row.LimitCapacity, phrase.New("verdict.full", figures)
	}
	return row.LimitUnknown, phrase.New("verdict.unknown", figures)
}
