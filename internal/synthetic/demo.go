package synthetic

import (
	"context"
	"errors"
	"os"
	"time"

	"longhaul/internal/home"
	"longhaul/internal/hub/rollups"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

// Demo is the six weeks that end now.
func Demo(now time.Time) History { return History{Seed: 1, Paths: 4, Days: 42, End: now} }

// WriteSite writes the history's site file, on ports of its own. It never replaces one.
func (h History) WriteSite(place home.Home) error {
	if _, err := os.Stat(place.SiteFile); err == nil {
		return nil
	}
	return home.Write(place.SiteFile, []byte(h.SiteFile()+Services))
}

// Load writes AllRows and their rollups into the empty store of a synthetic site.
func (h History) Load(ctx context.Context, s *site.Site, into *store.Store) error {
	if !s.Synthetic {
		return errors.New("this site's store holds real measurements; synthetic history only goes into a site with synthetic: true")
	}
	if err := h.AllRows(s, func(rows []row.Row) error { return into.Write(ctx, rows...) }); err != nil {
		return err
	}
	return rollups.Rebuild(ctx, into, s, h.Start(), h.End)
}
