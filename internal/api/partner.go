package api

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/internal/trust"
	"longhaul/internal/unit"
)

// Protocol is raised only when a hub and a node would misread each other. Releases that share it work together.
const Protocol = 1

// Version is this program's release, for messages. The command sets it.
var Version = "unreleased"

// Release is what one end says of its program.
type Release struct {
	Version  string `json:"version"`
	Protocol int    `json:"protocol"`
}

// ThisRelease is this program's.
func ThisRelease() Release { return Release{Version: Version, Protocol: Protocol} }

// Check is the hub's judgement of a node's release.
func (r Release) Check() error {
	if r.Protocol == Protocol {
		return nil
	}
	older := "this node"
	if r.Protocol > Protocol {
		older = "the hub"
	}
	return Refuse(http.StatusUpgradeRequired, "the hub runs longhaul %s (protocol %d) and this node %.40s (protocol %d), which cannot work together; upgrade %s",
		Version, Protocol, r.Version, r.Protocol, older)
}

// Briefing is all that the hub tells a joined node.
type Briefing struct {
	Release
	Node string `json:"node"`
	// Hub is where the hub now asks to be called.
	Hub      string                 `json:"hub"`
	SiteFile string                 `json:"site_file"`
	Members  map[string]site.Member `json:"members"`
	// Certificate is set when the node's own is due for renewal.
	Certificate []byte `json:"certificate,omitempty"`
	// Authority is set on joining.
	Authority []byte `json:"authority,omitempty"`
}

// Edition changes with any of what a node keeps of a briefing, but for certificates.
func (b Briefing) Edition() string {
	encoded, _ := json.Marshal([]any{b.Node, b.Hub, b.SiteFile, b.Members}) // all are plain values
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}

// BriefingPoll asks for a briefing. The hub holds it for LongPoll while Edition is the latest.
type BriefingPoll struct {
	Release
	Edition string `json:"edition"`
}

// Joining trades an invitation's secret for a certificate, for the key that the call is made with.
type Joining struct {
	Release
	Secret string `json:"secret"`
}

// Standing is how a joined node is, as the hub sees it. Only the first two outlive a restart of the hub.
type Standing struct {
	Node    string `json:"node"`
	Revoked bool   `json:"revoked"`
	// Expires is the end of the node's latest certificate.
	Expires time.Time `json:"expires,omitzero"`
	Release
	// RowsAge is the time since its last rows arrived, by the hub's clock.
	RowsAge *unit.Duration `json:"rows_age,omitempty"`
}

// Join can succeed once for each invitation.
func (c *Client) Join(ctx context.Context, secret string) (briefing Briefing, err error) {
	err = c.Call(ctx, http.MethodPost, "/node/join", Joining{Release: ThisRelease(), Secret: secret}, &briefing)
	return briefing, err
}

// Briefing waits for one other than the given edition, or for LongPoll.
func (c *Client) Briefing(ctx context.Context, edition string) (briefing Briefing, err error) {
	err = c.Call(ctx, http.MethodPost, "/node/briefing", BriefingPoll{Release: ThisRelease(), Edition: edition}, &briefing)
	return briefing, err
}

// Standing is the caller's own.
func (c *Client) Standing(ctx context.Context) (standing Standing, err error) {
	err = c.Call(ctx, http.MethodPost, "/node/standing", ThisRelease(), &standing)
	return standing, err
}

// Partners gives the operator the standing of every node that has joined.
func (c *Client) Partners(ctx context.Context) (all []Standing, err error) {
	err = c.Call(ctx, http.MethodGet, "/api/partners", nil, &all)
	return all, err
}

// Remote calls a hub at another site, as the holder of a key.
func Remote(url string, own tls.Certificate, authority trust.Pin) *Client {
	return &Client{URL: url, User: NodeUser, remote: &http.Client{Transport: &http.Transport{
		DialContext: (&net.Dialer{Timeout: 10 * time.Second}).DialContext, TLSClientConfig: trust.ToHub(own, authority),
		TLSHandshakeTimeout: 10 * time.Second, ResponseHeaderTimeout: 2 * LongPoll, IdleConnTimeout: time.Minute, MaxIdleConnsPerHost: 8,
	}}}
}

// remotes keeps each home's connections open until its certificate or its hub's address changes.
var remotes sync.Map

type remote struct {
	client  *Client
	expires time.Time
}

func partner(h home.Home, m site.Membership) (*Client, error) {
	if kept, has := remotes.Load(h); has && kept.(remote).client.URL == m.Hub && kept.(remote).expires.Equal(m.Expires) {
		return kept.(remote).client, nil
	}
	identity, err := trust.Load(h)
	if err != nil {
		return nil, err
	}
	client := Remote(m.Hub, identity.Own, trust.PinOf(identity.Authority))
	remotes.Store(h, remote{client: client, expires: m.Expires})
	return client, nil
}
