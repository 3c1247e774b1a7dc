package rollup

import (
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// Ends lists both directions of every path.
func Ends(s *site.Site) []row.Row {
	var rows []row.Row
	for _, path := range s.Paths {
		rows = append(rows, ends(path.Out().Direction)...)
	}
	return rows
}

func ends(out row.Direction) []row.Row {
	epoch := row.Stamp{Time: time.Unix(0, 0)}
	return []row.Row{
		row.PathEnds{Stamp: epoch, Direction: out, Near: out.Src, Far: out.Dst},
		row.PathEnds{Stamp: epoch, Direction: out.Reverse(), Near: out.Src, Far: out.Dst},
	}
}
