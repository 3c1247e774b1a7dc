package report

import (
	"context"
	"time"

	"longhaul/internal/analysis/digest"
	"longhaul/internal/report/document"
	"longhaul/internal/row"
)

// addRoutes shows both directions before and after the period, and either side of each change in it.
func (a *archive) addRoutes(ctx context.Context) error {
	type stage struct {
		title string
		until time.Time
	}
	stages := []stage{{a.say("evidence_before"), a.From}}
	changes := a.EventsOf(row.RouteChange)
	// What came after one change is what stood just before the next.
	for _, change := range changes[max(len(changes)-maxChanges, 0):] {
		stages = append(stages, stage{a.tell("evidence_change", row.Figures{"at": change.Time.Unix(), "event": a.voice.Repeat(change.Sentence)}), change.Time})
	}
	var blocks []document.Block
	for _, m := range append(stages, stage{a.say("evidence_after"), a.To}) {
		blocks = append(blocks, document.Paragraph("== "+m.title))
		for _, d := range a.Directions() {
			block, err := a.routeBefore(ctx, d.Direction, m.until)
			if err != nil {
				return err
			}
			blocks = append(blocks, block)
		}
	}
	return a.addText("routes.txt", plain(blocks...))
}

func (a *archive) routeBefore(ctx context.Context, direction row.Direction, until time.Time) (document.Block, error) {
	routes, err := latest[row.Route](ctx, a.Store, direction, digest.Span{To: until})
	if err != nil || len(routes) == 0 {
		return document.Paragraph(a.tell("evidence_untraced", row.Figures{"direction": direction.String()})), err
	}
	known, err := a.knownHops(ctx, direction)
	return a.hopFigure(routes[len(routes)-1], known), err
}
