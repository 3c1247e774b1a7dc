package notices

import (
	"net/url"
	"strconv"
	"time"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// notice is worded when it is queued. As JSON, it is what a generic webhook gets.
type notice struct {
	ID      string `json:"id"`
	EventID string `json:"event_id,omitempty"`
	Stage   string `json:"stage"`
	Trouble string `json:"trouble,omitempty"`
	Title   string `json:"title"`
	Text    string `json:"text"`
	Link    string `json:"link,omitempty"`

	Src     string         `json:"src,omitempty"`
	Dst     string         `json:"dst,omitempty"`
	Family  row.Family     `json:"family,omitempty"`
	Node    string         `json:"node,omitempty"`
	Since   time.Time      `json:"since,omitzero"`
	End     time.Time      `json:"end,omitzero"`
	Metric  string         `json:"metric,omitempty"`
	Before  *float64       `json:"before,omitempty"`
	After   *float64       `json:"after,omitempty"`
	Figures map[string]any `json:"figures,omitempty"`

	Files []string `json:"files,omitempty"`
}

func voiceOf(s *site.Site) phrase.Voice {
	return phrase.Voice{Language: phrase.Language(s.Language), Zone: s.Zone()}
}

func noticeOf(s *site.Site, id, stage string, e row.Event) notice {
	voice := voiceOf(s)
	n := notice{
		ID: id, EventID: e.ID, Stage: stage, Trouble: string(e.Trouble), Text: voice.Repeat(e.Sentence), Link: linkOf(s, e),
		Src: e.Src, Dst: e.Dst, Family: e.Family, Node: e.Node, Since: e.Time.Truncate(time.Second).UTC(),
		Metric: e.Metric, Before: e.Before, After: e.After, Figures: e.Figures,
	}
	if e.EndMs != nil {
		n.End = time.Unix(*e.EndMs/1000, 0).UTC()
	}
	place := e.String()
	if e.Kind == row.Incident {
		place = voice.Say("notice.incident_place", e.Figures)
	}
	n.Title = voice.Say("notice."+stage, row.Figures{"place": place, "trouble": n.Trouble})
	if stage == routeChanged {
		n.Text = voice.Say("notice.since", row.Figures{"since": e.Time.Unix(), "text": n.Text})
	}
	return n
}

// linkOf opens the dashboard that answers the notice: in Grafana if the site file
// says where people reach it, and otherwise on the hub's live page, which every stack has.
func linkOf(s *site.Site, e row.Event) string {
	dashboard, before := "path", 6*time.Hour
	switch {
	case e.Src == "":
		dashboard = "noc"
	case e.Kind == row.RouteChange:
		dashboard = "routes"
	case e.Metric == string(row.MetricRate):
		before = 48 * time.Hour
	}
	if s.Services.Grafana.Link == "" {
		query := url.Values{"dashboard": {dashboard}}
		if e.Src != "" {
			query.Set("path", e.Src+","+e.Dst+","+string(e.Family))
		}
		return s.Services.Hub.PublicURL() + "/?" + query.Encode()
	}
	query := url.Values{"from": {strconv.FormatInt(e.Time.Add(-before).UnixMilli(), 10)}, "to": {"now"}}
	if e.Src != "" {
		query["var-src"], query["var-dst"], query["var-family"] = []string{e.Src}, []string{e.Dst}, []string{string(e.Family)}
	}
	return s.Services.Grafana.PublicURL() + "/d/longhaul-" + dashboard + "?" + query.Encode()
}
