package oneway

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/netip"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/probes"
	"longhaul/probes/activity"
	"longhaul/probes/peer"
	"longhaul/probes/tool"
)

const (
	// Usual is the length of a session, which sends 100 small packets a second.
	Usual = 10 * time.Second
	// Longest is the most that a far end allows.
	Longest = time.Minute
	// These keep about ten irtt processes running at most.
	startGap, pathsATick = time.Second, 30
)

// Routine measures the station's paths that are due, and that have an agent at the far end.
func Routine(ctx context.Context, station probes.Station) ([]row.OneWay, error) {
	paths, err := station.TakeDue("one_way", func(path *site.Path) site.Every {
		if path.Far.Offers != site.OffersAgent {
			return site.Off
		}
		return path.Schedule.OneWay
	}, pathsATick)
	if err != nil {
		return nil, err
	}
	plan := Plan{Length: min(Usual, station.Site.Schedule.Tick.Std()), Trigger: row.Schedule}
	rows := Paths(ctx, paths, plan)
	for i, r := range rows {
		for _, node := range []string{r.Src, r.Dst} {
			rows[i].Loaded = rows[i].Loaded || activity.Of(station.Home, node).Overlap(r.Time, r.Time.Add(plan.Length+time.Second))
		}
	}
	return rows, nil
}

// Plan is how to measure each path.
type Plan struct {
	Length time.Duration
	// Port, if set, is that of an irtt server that already runs. Otherwise the far agent starts one.
	Port    int
	Trigger row.Trigger
}

// Paths gives two rows a path: the way out, then the way back.
func Paths(ctx context.Context, paths []*site.Path, plan Plan) []row.OneWay {
	return probes.Stagger(ctx, paths, startGap, func(path *site.Path) []row.OneWay {
		rows := []row.OneWay{{Attempt: probes.Begin(path.Out(), plan.Trigger)}, {Attempt: probes.Begin(path.Back(), plan.Trigger)}}
		outcome := row.OutcomeOf(plan.measure(ctx, path, &rows[0], &rows[1]))
		rows[0].Outcome, rows[1].Outcome, rows[1].Time = outcome, outcome, rows[0].Time
		return rows
	})
}

func (p Plan) measure(ctx context.Context, path *site.Path, outRow, backRow *row.OneWay) error {
	far := grant{Port: p.Port}
	if p.Port == 0 {
		var held peer.Held[struct{}]
		err := probes.OnceListening(ctx, func() (err error) {
			far, held, err = server.Open(ctx, path, struct{}{})
			return err
		})
		if err != nil {
			return err
		}
		defer held.Close()
	}
	printed, err := p.runWhole(ctx, path, far)
	if err != nil {
		return err
	}
	out, back, err := parse(printed)
	if err != nil {
		return err
	}
	trusted := ownClock().trusts(far.Clock)
	out.fill(outRow, back, trusted)
	back.fill(backRow, out, trusted)
	return nil
}

// runWhole starts again when irtt gives up at once, as it does if the path duplicates its opening packet.
func (p Plan) runWhole(ctx context.Context, path *site.Path, far grant) ([]byte, error) {
	const tries = 8
	for range tries {
		began := time.Now()
		if printed, err := p.run(ctx, path, far); err != nil || time.Since(began) >= p.Length/2 {
			return printed, err
		}
	}
	return nil, fmt.Errorf("irtt ended its session early %d times", tries)
}

func (p Plan) run(ctx context.Context, path *site.Path, far grant) ([]byte, error) {
	ends, err := probes.EndsOf(ctx, path.Out())
	if err != nil {
		return nil, err
	}
	args := []string{"client", "-Q", "-o", "-", "-i", "10ms", "-d", p.Length.String(), "--loose", "--timeouts=1s,1s,2s", "--wait=3x2s"}
	if far.Key != "" {
		args = append(args, "--hmac="+far.Key)
	}
	if ends.Source.IsValid() {
		args = append(args, "--local="+netip.AddrPortFrom(ends.Source, 0).String())
	}
	server := netip.AddrPortFrom(ends.Target, uint16(far.Port))
	output, err := tool.Run(ctx, nil, "irtt", append(args, server.String())...)
	switch said := bytes.TrimSpace(output.Stderr); {
	case err != nil || len(output.Stdout) > 0:
		return output.Stdout, err
	case bytes.Contains(said, []byte("refused")):
		return nil, row.Fail(row.Refused, "no irtt server listens on %s", server)
	case bytes.Contains(said, []byte("no reply")), bytes.Contains(said, []byte("unreachable")), bytes.Contains(said, []byte("no route")):
		return nil, row.Fail(row.Unreachable, "irtt got no answer from %s; see that the path is up, and open to UDP on that port", server)
	default:
		return nil, fmt.Errorf("irtt failed: %s", said)
	}
}

// Describe prints rows for a person.
func Describe(out io.Writer, rows []row.OneWay) error {
	return probes.Table(out, "SENT\tLOSS\tDUPLICATED\tREORDERED\tJITTER\tCLOCK OFFSET\tMEDIAN DELAY", rows, func(r row.OneWay) string {
		delay := "withheld: the clocks disagree"
		if r.DelayMedianMs != nil {
			delay = fmt.Sprintf("%.2f ms", *r.DelayMedianMs)
		}
		return fmt.Sprintf("%d\t%.3g %%\t%.3g %%\t%.3g %%\t%.2f ms\t%+.2f ms\t%s",
			*r.Sent, *r.LossPct, *r.DuplicatePct, *r.ReorderPct, *r.JitterMs, *r.ClockOffsetMs, delay)
	})
}
