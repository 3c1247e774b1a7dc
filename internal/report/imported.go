package report

import (
	"context"
	"slices"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// Everything lists the site's paths, then the other pairs of hosts that have imported rows in a period.
func Everything(ctx context.Context, s *site.Site, from *store.Store, period digest.Span) ([]*site.Path, error) {
	where := store.Filter{From: period.From, To: period.To, Trigger: row.Import}.Where()
	answer, err := from.Query(ctx, `SELECT count("ok") FROM "throughput", "latency", "route"`+where+` GROUP BY "src", "dst", "family"`)
	paths := slices.Clone(s.Paths)
	for _, series := range answer {
		d := directionOf(series)
		if !slices.ContainsFunc(paths, func(p *site.Path) bool { return p.Out().Direction == d || p.Back().Direction == d }) {
			paths = append(paths, &site.Path{Between: []string{d.Src, d.Dst}, Family: d.Family, Near: &site.Node{Name: d.Src}, Far: &site.Node{Name: d.Dst}})
		}
	}
	return paths, err
}

func directionOf(series store.Series) row.Direction {
	return row.Direction{Src: series.Tags["src"], Dst: series.Tags["dst"], Family: row.Family(series.Tags["family"])}
}
