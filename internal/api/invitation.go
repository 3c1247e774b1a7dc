package api

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"longhaul/internal/site"
	"longhaul/internal/trust"
	"longhaul/internal/unit"
)

// Invitation lets one machine join as one node, once.
type Invitation struct {
	Hub       string    `json:"hub"`
	Secret    string    `json:"secret"`
	Authority trust.Pin `json:"authority"`
	// Node and Expires are for the operator, and are not in the text.
	Node    string    `json:"node"`
	Expires time.Time `json:"expires"`
}

const invitationScheme = "longhaul://"

// Text is what the partner is given.
func (i Invitation) Text() string {
	return invitationScheme + strings.TrimPrefix(i.Hub, "https://") + "/" + i.Secret + "." + string(i.Authority)
}

// ParseInvitation finds one in whatever was pasted with it. Its error does not repeat the text.
func ParseInvitation(text string) (Invitation, error) {
	parts := regexp.MustCompile(invitationScheme + `([^/\s]+)/([A-Z2-7]{26})\.([\w-]{43})`).FindStringSubmatch(text)
	if parts == nil || !site.IsHubURL("https://"+parts[1]) {
		return Invitation{}, errors.New("this is not a whole invitation; copy all of the line that `longhaul invite` printed, from " + invitationScheme)
	}
	return Invitation{Hub: "https://" + parts[1], Secret: parts[2], Authority: trust.Pin(parts[3])}, nil
}

// Inviting asks for an invitation.
type Inviting struct {
	Node string        `json:"node"`
	Life unit.Duration `json:"life"`
}

// Invite replaces any invitation that the node has not used.
func (c *Client) Invite(ctx context.Context, inviting Inviting) (invitation Invitation, err error) {
	err = c.Call(ctx, http.MethodPost, "/api/invitations", inviting, &invitation)
	return invitation, err
}

// Revoking withdraws a node's certificate and invitation.
type Revoking struct {
	// Forget makes it a node that never joined, which is known by its address.
	Forget bool `json:"forget"`
}

// Revoke takes effect at once on the hub, and on every node that can reach it.
func (c *Client) Revoke(ctx context.Context, node string, revoking Revoking) error {
	return c.Call(ctx, http.MethodDelete, "/api/partners/"+url.PathEscape(node), revoking, nil)
}
