package digest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// Topic is what a finding is about. Its wording is the phrase finding.<topic>.
type Topic string

// The topics.
const (
	Sag          Topic = "sag"
	Lag          Topic = "lag"
	HostLimit    Topic = "host_limit"
	TuningEffect Topic = "tuning_effect"
	Reroute      Topic = "reroute"
	Outage       Topic = "outage"
	Incidents    Topic = "incidents"
	Missed       Topic = "missed"
	OneWayLoss   Topic = "one_way_loss"
	RouteFinding Topic = "route_finding"
	Silence      Topic = "silence"
)

// Topics lists the topics in the order in which a report tells them.
var Topics = []Topic{Outage, Sag, Lag, HostLimit, TuningEffect, Reroute, Missed, OneWayLoss, RouteFinding, Incidents, Silence}

// Finding is something that a path's rows bear out.
type Finding struct {
	Topic Topic
	Path  *Path
	// Series, Objective and Event are what it rests on, where it rests on one.
	Series    *Series
	Objective *Objective
	Event     *row.Event
	// Weight ranks findings of one topic.
	Weight  float64
	Figures row.Figures
}

// NameOf is how reports and pages name a path.
func NameOf(path *site.Path) string { return strings.Replace(path.Out().String(), "→", "↔", 1) }

// Name is NameOf the path.
func (p *Path) Name() string { return NameOf(p.Path) }

func (p *Path) finding(topic Topic, series *Series, weight float64, figures row.Figures) Finding {
	figures["path"] = p.Name()
	if series != nil {
		figures["direction"], figures["profile"] = series.String(), series.Profile
	}
	return Finding{Topic: topic, Path: p, Series: series, Weight: weight, Figures: figures}
}

// Rank orders findings by topic, and within one the weightiest first.
func Rank(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(slices.Index(Topics, a.Topic)-slices.Index(Topics, b.Topic), cmp.Compare(b.Weight, a.Weight))
	})
}

func findingsOf(s *site.Site, p *Path, paths int) []Finding {
	risk := FalseClaims / float64(questionsOfPath*paths)
	found := slices.Concat(p.lost(Outage, PathDown), p.lost(Silence, NodeSilent), p.missed(), p.incidents(), p.routes(), p.tuningEffects(s))
	for _, direction := range p.Directions() {
		if lead := p.Lead(direction.Direction); lead != nil && lead.Routine() {
			found = slices.Concat(found, p.sags(lead, s.Zone(), risk), p.lag(lead, s, risk))
		}
		found = slices.Concat(found, p.lossOneWay(direction.Direction, risk), p.hostLimit(direction.Direction))
	}
	Rank(found)
	return found
}

// lost adds up the gaps in the pings that have one cause, if they come to five minutes.
func (p *Path) lost(topic Topic, cause Cause) []Finding {
	var count int
	var total time.Duration
	var longest Span
	for _, gap := range p.Gaps {
		if gap.Probe == Pings && gap.Cause == cause {
			if count, total = count+1, total+gap.Length(); gap.Length() > longest.Length() {
				longest = gap.Span
			}
		}
	}
	if total < 5*time.Minute {
		return nil
	}
	return []Finding{p.finding(topic, nil, total.Seconds(), row.Figures{
		"node": p.Near.Name, "count": count, "total": total, "longest": longest.Length(), "from": longest.From.Unix(),
	})}
}

// An objective is reported as missed when it held for less than MissedBelowPct of at least leastSamples.
const (
	MissedBelowPct = 95.0
	leastSamples   = 10
)

// missed gives the objective that was met least. Only the lead profile answers for a direction's throughput.
func (p *Path) missed() []Finding {
	var worst *Objective
	for i, o := range p.Objectives {
		counts := o.Aim == RoundTrip || o.Aim == Loss || o.Aim == Throughput && p.Lead(o.Direction).Kind == o.Kind
		if counts && o.Now.Of >= leastSamples && o.Now.Pct() < MissedBelowPct && (worst == nil || o.Now.Pct() < worst.Now.Pct()) {
			worst = &p.Objectives[i]
		}
	}
	if worst == nil {
		return nil
	}
	figures := row.Figures{"aim": string(worst.Aim), "target": worst.Target, "subject": p.Name()}
	if worst.Aim == Throughput {
		figures["subject"] = worst.String()
	}
	found := p.finding(Missed, nil, 100-worst.Now.Pct(), figures)
	found.Objective = worst
	return []Finding{found}
}

// hostLimit reports a host that holds back at least half of a profile's tests, the latest among them.
func (p *Path) hostLimit(direction row.Direction) []Finding {
	for _, series := range p.Series {
		for _, limit := range []row.Limit{row.LimitReceiveWindow, row.LimitSendBuffer, row.LimitCPU, row.LimitDisk} {
			count, tests := series.Limits[limit], len(series.Rates)
			if series.Direction == direction && 2*count >= tests && series.Latest == limit {
				return []Finding{p.finding(HostLimit, series, float64(count), row.Figures{"limit": string(limit), "count": count, "tests": tests, "rate": series.Median()})}
			}
		}
	}
	return nil
}

// incidents leaves out those that the outages and silences already tell, and the stack's own.
func (p *Path) incidents() []Finding {
	events := slices.DeleteFunc(p.EventsOf(row.Incident), func(e row.Event) bool {
		return slices.Contains([]row.Trouble{row.Down, row.NoData, row.BufferFull, row.DiskFilling}, e.Trouble)
	})
	if len(events) == 0 {
		return nil
	}
	length := func(e row.Event) time.Duration { return Lasting(e, p.To).Within(p.Span).Length() }
	longest := slices.MaxFunc(events, func(a, b row.Event) int { return cmp.Compare(length(a), length(b)) })
	found := p.finding(Incidents, nil, length(longest).Seconds(), row.Figures{
		"count": len(events), "longest": length(longest), "from": longest.Time.Unix(), "trouble": string(longest.Trouble),
	})
	found.Event = &longest
	return []Finding{found}
}

// routes gives the latest change of route, and each finding about the routes.
func (p *Path) routes() (found []Finding) {
	if changes := p.EventsOf(row.RouteChange); len(changes) > 0 {
		latest := changes[len(changes)-1]
		found = append(found, p.finding(Reroute, nil, float64(len(changes)), row.Figures{
			"count": len(changes), "at": latest.Time.Unix(), "direction": latest.String(), "before": latest.Before, "after": latest.After,
		}))
		found[0].Event = &latest
	}
	weights := map[string]float64{"route.asymmetric": 2, "route.unexpected": 1}
	for _, event := range p.EventsOf(row.RouteFinding) {
		found = append(found, p.finding(RouteFinding, nil, weights[event.Phrase], row.Figures{"kind": event.Phrase}))
		found[len(found)-1].Event = &event
	}
	return found
}
