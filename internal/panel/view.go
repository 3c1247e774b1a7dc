package panel

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/influxdata/influxql"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

// View is what a panel is asked about, and for whom.
type View struct {
	From, To time.Time       // From is included and To is not
	Paths    []row.Direction // each as site.Path.Out gives it
	Profile  string          // empty for all of them together
	Sweep    string          // empty for any
	Node     string
	Uplink   string
	Tick     time.Duration // the site's; a shorter bucket would often be empty
	Voice    phrase.Voice
}

// MaxBuckets is about the most points that a series has.
const MaxBuckets = 400

// Step is the length of a panel's time buckets in this view.
func (v View) Step(p Panel) time.Duration {
	least := max(v.To.Sub(v.From)/MaxBuckets, p.Step, v.Tick)
	for _, step := range []time.Duration{
		time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 15 * time.Minute, 30 * time.Minute,
		time.Hour, 2 * time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour,
	} {
		if step >= least {
			return step
		}
	}
	return (least + day - 1).Truncate(day)
}

// Say words a title, a description or a name.
func (v View) Say(text Text) string {
	path := v.path()
	return strings.NewReplacer("$near", path.Src, "$far", path.Dst).Replace(text.In(v.Voice.Language))
}

func (v View) path() row.Direction {
	if len(v.Paths) == 0 {
		return row.Direction{}
	}
	return v.Paths[0]
}

// Terms are the conditions that a query's macros stand for. Grafana has its own, made of variables.
type Terms struct {
	Out, Back string // $out and $back, and $both for either
	Pair      string // $pair: either direction, in either IP family
	Ends      string // $ends: a node at either end of the path
	Paths     string // $paths: either direction of any selected path
	Nodes     string // $nodes: a node at an end of any selected path
	Profile   string // $profile
	Sweep     string // $sweep
	Node      string // $node
	Uplink    string // $uplink
	End       string // $end: the moment that stands for the present
}

// Expand replaces all macros but Grafana's own, $timeFilter and $__interval.
func (t Terms) Expand(query string) string {
	return strings.NewReplacer(
		"$out", t.Out, "$back", t.Back, "$both", "("+t.Out+" OR "+t.Back+")", "$pair", t.Pair, "$ends", t.Ends,
		"$paths", t.Paths, "$nodes", t.Nodes, "$profile", t.Profile, "$sweep", t.Sweep,
		"$node", t.Node, "$uplink", t.Uplink, "$end", t.End,
	).Replace(query)
}

func (v View) terms() Terms {
	var directions, nodes []string
	for _, path := range v.Paths {
		directions = append(directions, along(path), along(path.Reverse()))
		nodes = append(nodes, equal("node", path.Src), equal("node", path.Dst))
	}
	pair := row.Direction{Src: v.path().Src, Dst: v.path().Dst}
	return Terms{
		Out: along(v.path()), Back: along(v.path().Reverse()), Pair: anyOf([]string{along(pair), along(pair.Reverse())}),
		Ends: anyOf(nodes), Paths: anyOf(directions), Nodes: anyOf(nodes),
		Profile: equal("profile", v.Profile), Sweep: equal("sweep", v.Sweep), Node: equal("node", v.Node), Uplink: equal("uplink", v.Uplink),
		End: fmt.Sprintf("%dms", v.To.UnixMilli()),
	}
}

func along(d row.Direction) string {
	return "(" + equal("src", d.Src) + " AND " + equal("dst", d.Dst) + " AND " + equal("family", string(d.Family)) + ")"
}

// equal holds for every row when no value is given.
func equal(tag, value string) string {
	if value == "" {
		return "true"
	}
	return `"` + tag + `" = ` + influxql.QuoteString(value)
}

func anyOf(terms []string) string { return "(" + cmp.Or(strings.Join(terms, " OR "), "true") + ")" }

// InfluxQL gives one statement for each of the panel's queries.
func (p Panel) InfluxQL(v View) ([]string, error) {
	switch {
	case p.Scope == OfPath && len(v.Paths) != 1:
		return nil, fmt.Errorf("the panel %s shows one path, and %d are selected; name one", p.ID, len(v.Paths))
	case p.Scope == OfNode && v.Node == "", p.Scope == OfUplink && v.Uplink == "":
		return nil, fmt.Errorf("the panel %s shows one %s; name it", p.ID, p.Scope)
	}
	step, terms := v.Step(p), v.terms()
	times := strings.NewReplacer(
		"$timeFilter", fmt.Sprintf("time >= %d AND time < %d", v.From.UnixNano(), v.To.UnixNano()),
		"$__interval", fmt.Sprintf("%dm", step/time.Minute),
	)
	statements := make([]string, len(p.Queries))
	for i, query := range p.Queries {
		text := query.Text
		if step >= time.Hour {
			text = cmp.Or(query.Long, text)
		}
		statements[i] = terms.Expand(times.Replace(text))
	}
	return statements, nil
}
