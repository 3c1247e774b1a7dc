// Package joining is a node's side of belonging to a hub: it uses an invitation,
// then keeps the node's site file, certificate and hub address up to date.
package joining

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/internal/trust"
)

// patience is how long a hub may take over a call that it does not hold.
const patience = 15 * time.Second

// Join makes a home a node of the inviting hub, under its owner's limits. It keeps the rows of one that joined before.
func Join(ctx context.Context, h home.Home, invitation api.Invitation, limits site.Membership) error {
	before, err := site.ReadMembership(h)
	if err := errors.Join(err, checkURL(invitation.Hub)); err != nil {
		return err
	}
	if _, err := os.Stat(h.SiteFile); err == nil && before.Hub == "" {
		return fmt.Errorf("joining would replace %s with the hub's; move it away, or join in an empty folder", h.SiteFile)
	}
	// The invitation works once, so first see that its answer can be kept.
	if err := before.Save(h); err != nil {
		return err
	}
	identity := trust.Identity{}
	if identity.Own, err = trust.NewKey(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	briefing, err := api.Remote(invitation.Hub, identity.Own, invitation.Authority).Join(ctx, invitation.Secret)
	if err != nil {
		return err
	}
	if identity.Authority, err = x509.ParseCertificate(briefing.Authority); err != nil {
		return err
	}
	return keep(h, identity, briefing, site.Membership{
		Hub: invitation.Hub, MaxRate: cmp.Or(limits.MaxRate, before.MaxRate), MaxDuration: cmp.Or(limits.MaxDuration, before.MaxDuration),
	})
}

func checkURL(url string) error {
	if !site.IsHubURL(url) {
		return fmt.Errorf("%q is not a hub's address; write it like https://hub.example.org:8472", url)
	}
	return nil
}

// keep stores a briefing. A site file that cannot be read here holds back nothing else, least of all a revocation.
func keep(h home.Home, identity trust.Identity, briefing api.Briefing, m site.Membership) error {
	if briefing.Certificate != nil {
		issued, err := x509.ParseCertificate(briefing.Certificate)
		if err == nil {
			err = identity.Save(h, briefing.Certificate)
		}
		if err != nil {
			return err
		}
		m.Expires = issued.NotAfter
	}
	unread := Readable(briefing)
	if unread == nil {
		if err := home.Write(h.SiteFile, []byte(briefing.SiteFile)); err != nil {
			return err
		}
		m.Node = briefing.Node
	}
	m.Members = briefing.Members
	return errors.Join(m.Save(h), unread)
}

// Readable says why this release cannot follow the hub's site file.
func Readable(briefing api.Briefing) error {
	if _, err := site.Parse(briefing.SiteFile); err != nil {
		return fmt.Errorf("the hub runs longhaul %s, and this node's %s cannot read its site file; upgrade this node:\n%w", briefing.Version, api.Version, err)
	}
	return nil
}

// Follow waits for the hub's next briefing, and puts it in force.
func Follow(ctx context.Context, h home.Home, s *site.Site) error {
	hub, err := api.Node(h, s)
	if err != nil {
		return err
	}
	m := s.Membership
	text, _ := os.ReadFile(h.SiteFile) // one that is missing or edited is another edition, and so is replaced
	edition := api.Briefing{Node: m.Node, Hub: m.Advertised, SiteFile: string(text), Members: m.Members}.Edition()
	briefing, err := hub.Briefing(ctx, edition)
	if err == nil && (briefing.Certificate != nil || briefing.Edition() != edition) {
		err = update(h, func(identity trust.Identity, latest site.Membership) error {
			if latest.Hub != m.Hub || !latest.Expires.Equal(m.Expires) {
				return nil // `longhaul join` ran meanwhile, and this answer is for the past
			}
			latest.Advertised, m.Advertised = briefing.Hub, briefing.Hub
			return keep(h, identity, briefing, latest)
		})
	}
	// The hub may name its next address long before it moves, so that is tried at every turn.
	if m.Advertised != "" && m.Advertised != m.Hub && move(ctx, h, m.Advertised) == nil {
		return nil
	}
	return err
}

// Adjust changes what is given of a joined machine's hub address and limits.
func Adjust(ctx context.Context, h home.Home, url string, limits site.Membership) error {
	if url != "" {
		if err := move(ctx, h, url); err != nil {
			return err
		}
	}
	return update(h, func(_ trust.Identity, m site.Membership) error {
		m.MaxRate, m.MaxDuration = cmp.Or(limits.MaxRate, m.MaxRate), cmp.Or(limits.MaxDuration, m.MaxDuration)
		return m.Save(h)
	})
}

// move makes a joined machine call its hub at another address, if the same hub answers there.
func move(ctx context.Context, h home.Home, url string) error {
	url = strings.TrimSuffix(url, "/")
	if err := checkURL(url); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := update(h, func(identity trust.Identity, _ site.Membership) error {
		_, err := api.Remote(url, identity.Own, trust.PinOf(identity.Authority)).Briefing(ctx, "")
		return err
	})
	if err != nil {
		return err
	}
	return update(h, func(_ trust.Identity, m site.Membership) error {
		m.Hub = url
		return m.Save(h)
	})
}

// update gives work the machine's files as they are now, which after a wait may not be as they were.
func update(h home.Home, work func(trust.Identity, site.Membership) error) error {
	m, err := site.ReadMembership(h)
	if err != nil {
		return err
	}
	if m.Hub == "" {
		return fmt.Errorf("nothing has joined a hub beside %s; run `longhaul join` with an invitation", h.SiteFile)
	}
	identity, err := trust.Load(h)
	if err != nil {
		return err
	}
	return work(identity, m)
}
