package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/stack"
	"longhaul/internal/stack/supply"
	"longhaul/internal/trust"
	"longhaul/internal/unit"
	"longhaul/probes/agent/joining"
	"longhaul/probes/sysctl"
)

// overdue is what is left of a certificate whose renewal has failed for a week.
const overdue = trust.RenewWithin - 7*unit.Day

// checkJoined looks at this machine's certificate, then at each joined node as the hub sees it.
func checkJoined(ctx context.Context, s stack.Stack, f *findings) {
	identity, err := trust.Load(s.Home)
	if errors.Is(err, fs.ErrNotExist) && !s.Site.OnPartner() {
		return
	}
	if err != nil {
		f.add(Fault, "%v; restore it from a backup, or join again", err)
		return
	}
	judgeCertificate("this machine", identity.Own.Leaf.NotAfter, f)
	partners, err := s.Partners(ctx)
	if err != nil {
		f.add(Fault, "%v", err)
	}
	for _, partner := range partners {
		judgePartner(s, partner, f)
	}
	if s.Site.OnPartner() && err == nil {
		checkBriefing(ctx, s, f)
	}
	f.otherwise("every joined node's rows reach the hub, and this machine's certificate is good until %s", identity.Own.Leaf.NotAfter.Format(time.DateOnly))
}

func judgePartner(s stack.Stack, partner api.Standing, f *findings) {
	switch {
	case partner.Revoked:
		f.add(Warning, "%s is revoked; invite it again, or remove it from the site file", partner.Node)
		return
	case partner.Protocol != 0 && partner.Protocol != api.Protocol:
		f.add(Fault, "%s runs longhaul %s, which cannot work with the hub's %s; upgrade the older", partner.Node, partner.Version, api.Version)
	case !s.Delivers(partner):
		f.add(Warning, "the hub has no fresh rows from %s; see `longhaul status` and Telegraf's log there", partner.Node)
	}
	if !partner.Expires.IsZero() && !s.Site.OnPartner() {
		judgeCertificate(partner.Node, partner.Expires, f)
	}
}

func judgeCertificate(holder string, expires time.Time, f *findings) {
	const remedy = "it is renewed as soon as its stack runs and reaches the hub"
	if left := time.Until(expires); left < 0 {
		f.add(Fault, "the certificate of %s expired on %s, so its peers refuse it; %s", holder, expires.Format(time.DateOnly), remedy)
	} else if left < overdue {
		f.add(Warning, "the certificate of %s expires on %s; %s", holder, expires.Format(time.DateOnly), remedy)
	}
}

func checkBriefing(ctx context.Context, s stack.Stack, f *findings) {
	hub, err := api.Node(s.Home, s.Site)
	if err == nil {
		var briefing api.Briefing
		if briefing, err = hub.Briefing(ctx, ""); err == nil {
			err = joining.Readable(briefing)
		}
	}
	if err != nil {
		f.add(Fault, "%v", err)
	}
}

// checkAbilities is checkTools for a joined machine, whose owner may have no root.
func checkAbilities(ctx context.Context, s stack.Stack, f *findings) {
	for _, program := range supply.NodePrograms() {
		if !program.Installed() && (!program.IsService || !stack.InCompose()) {
			f.add(Warning, "this node goes without %s; have root install %s", program.Gives, program.Package)
		}
	}
	tryOnLoopback(ctx, s, f)
	if allowed := sysctl.ReadAll([]string{allowedCongestion})[allowedCongestion]; os.Geteuid() != 0 {
		f.add(Warning, "without root it can test only with the congestion controls %s; root adds others to %s",
			strings.Join(strings.Fields(allowed), ", "), allowedCongestion)
	}
	f.otherwise("all are installed, and may send their packets")
}

const allowedCongestion = "net.ipv4.tcp_allowed_congestion_control"

// Inabilities lists what a joined machine cannot do, each with its remedy.
func Inabilities(ctx context.Context, s stack.Stack) (texts []string) {
	var f findings
	checkAbilities(ctx, s, &f)
	checkOwnAddress(ctx, s, &f)
	for _, finding := range slices.DeleteFunc(f.list, func(finding Finding) bool { return finding.Grade == OK }) {
		texts = append(texts, finding.Text)
	}
	return texts
}

// checkOwnAddress finds a joined node that the hub's site file puts somewhere else.
func checkOwnAddress(ctx context.Context, s stack.Stack, f *findings) {
	for _, node := range s.Site.Local(ctx) {
		if !node.NAT && !node.IsHere(ctx) {
			f.add(Fault, "this machine does not have the address of %s; in the hub's site file, correct it, or put nat: true in its place", node.Name)
		}
	}
}
