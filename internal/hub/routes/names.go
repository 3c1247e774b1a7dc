package routes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/oschwald/maxminddb-golang/v2"

	"longhaul/internal/analysis/route"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

const (
	lookUpWait = 2 * time.Second
	// A name server that did not answer is asked again sooner than one that said there is no name.
	nameLife, failureLife = unit.Day, time.Hour
	mostNames             = 50_000
)

type cachedName struct {
	name    string
	expires time.Time
}

// namer gives hops their names and networks.
type namer struct {
	lock     sync.Mutex
	cache    map[string]cachedName
	reported string
}

func (n *namer) places(ctx context.Context, s *site.Site, path *site.Path, addresses []string) route.Places {
	places := route.PlacesIn(s, path, addresses)
	hops := slices.Collect(maps.Keys(places))
	names := make([]string, len(hops))
	var asking sync.WaitGroup
	for i, hop := range hops {
		asking.Go(func() { names[i] = n.name(ctx, s.Hops, hop) })
	}
	asking.Wait()
	database := n.openDatabase(s)
	if database != nil {
		defer database.Close()
	}
	for i, hop := range hops {
		address, _ := netip.ParseAddr(hop) // a node's host name is in no prefix
		system := systemOf(database, address)
		places[hop] = route.Place{
			Name:    cmp.Or(places[hop].Name, names[i]),
			Network: cmp.Or(s.NetworkOf(address, names[i], site.ASNumber(system.Number)), system.String()),
		}
	}
	return places
}

// nameless are the ranges of labs, documentation and loopback, of which no public server knows.
const nameless = "127.0.0.0/8 ::1/128 198.18.0.0/15 192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32 3fff::/20 fe80::/10"

func worthAsking(settings site.Hops, hop string) bool {
	address, err := netip.ParseAddr(hop)
	if err != nil || !settings.ReverseDNS {
		return false
	}
	return settings.Resolver != "" || !slices.ContainsFunc(strings.Fields(nameless), func(prefix string) bool {
		return netip.MustParsePrefix(prefix).Contains(address)
	})
}

// name keeps the last name through a failure, so that findings do not come and go with the name server.
func (n *namer) name(ctx context.Context, settings site.Hops, hop string) string {
	if !worthAsking(settings, hop) {
		return ""
	}
	n.lock.Lock()
	cached := n.cache[hop]
	n.lock.Unlock()
	if time.Now().Before(cached.expires) {
		return cached.name
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpWait)
	defer cancel()
	names, err := resolverAt(settings.Resolver).LookupAddr(ctx, hop)
	switch failure, _ := errors.AsType[*net.DNSError](err); {
	case len(names) > 0:
		cached = cachedName{strings.TrimSuffix(names[0], "."), time.Now().Add(nameLife)}
	case failure != nil && failure.IsNotFound:
		cached = cachedName{"", time.Now().Add(nameLife)}
	default:
		cached.expires = time.Now().Add(failureLife)
	}
	n.lock.Lock()
	defer n.lock.Unlock()
	if len(n.cache) >= mostNames {
		clear(n.cache)
	}
	n.cache[hop] = cached
	return cached.name
}

func resolverAt(server string) *net.Resolver {
	if server == "" {
		return net.DefaultResolver
	}
	return &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server)
	}}
}

// openDatabase maps the file anew each time, so that it can be replaced. It is nil where there is none to read.
func (n *namer) openDatabase(s *site.Site) *maxminddb.Reader {
	if s.Hops.ASNDatabase == "" {
		return nil
	}
	database, err := maxminddb.Open(s.File(s.Hops.ASNDatabase))
	n.lock.Lock()
	defer n.lock.Unlock()
	if err != nil && err.Error() != n.reported {
		slog.Error("hops get no AS numbers; point hops.asn_database at an MMDB file", "error", err)
	}
	n.reported = fmt.Sprint(err)
	return database
}

// system is a record of a database in GeoLite2 ASN's layout, which DB-IP's shares.
type system struct {
	Number uint32 `maxminddb:"autonomous_system_number"`
	Owner  string `maxminddb:"autonomous_system_organization"`
}

func systemOf(database *maxminddb.Reader, address netip.Addr) (found system) {
	if database != nil && address.IsValid() {
		_ = database.Lookup(address).Decode(&found) // an address that it lacks has no system
	}
	return found
}

func (s system) String() string {
	if s.Number == 0 {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("AS%d %s", s.Number, s.Owner))
}
