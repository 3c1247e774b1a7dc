package site

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// Services says where each service listens.
type Services struct {
	Hub      Service `json:"hub" doc:"The hub and its live page. Port 8470."`
	Partners Service `json:"partners" doc:"The hub's HTTPS port for joined nodes, opened by the first invitation. Port 8472. Its link is the address that nodes call."`
	InfluxDB Service `json:"influxdb" doc:"Port 8086."`
	NodeRED  Service `json:"nodered" doc:"Port 1880."`
	Grafana  Service `json:"grafana" doc:"Port 3000."`
	Netdata  Service `json:"netdata" doc:"Port 19999. It has no login."`
}

// Service is one listener.
type Service struct {
	Listen string `json:"listen" doc:"IP address to listen on. Default 127.0.0.1."`
	Port   int    `json:"port" range:"1,65535" doc:"TCP port."`
	Link   string `json:"link" doc:"URL by which people reach it, for links in notices and dashboards."`
}

// DefaultServices is where the services of a site that says nothing listen.
func DefaultServices() Services {
	on := func(port int) Service { return Service{Listen: "127.0.0.1", Port: port} }
	return Services{Hub: on(8470), Partners: on(8472), InfluxDB: on(8086), NodeRED: on(1880), Grafana: on(3000), Netdata: on(19999)}
}

func (s *Services) defaults() { *s = DefaultServices() }

func (s *Services) check(c *checker) {
	taken := map[int]*Service{}
	for _, service := range []*Service{&s.Hub, &s.Partners, &s.InfluxDB, &s.NodeRED, &s.Grafana, &s.Netdata} {
		if _, err := netip.ParseAddr(service.Listen); err != nil {
			c.fail(&service.Listen, "%q is not an IP address; use 127.0.0.1 for this machine alone, or 0.0.0.0 for all", service.Listen)
		}
		if other := taken[service.Port]; other != nil {
			c.fail(c.firstGiven(&service.Port, &other.Port), "two services have port %d; give each its own", service.Port)
		}
		taken[service.Port] = service
		c.checkURL(&service.Link)
	}
	if s.Partners.Link != "" && !IsHubURL(s.Partners.Link) {
		c.fail(&s.Partners.Link, "nodes call the hub by HTTPS, with no path; write it like https://hub.example.org:8472")
	}
}

// IsHubURL reports whether text is an address at which nodes can call a hub.
func IsHubURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && IsHost(parsed.Hostname()) && strings.TrimSuffix(text, "/") == "https://"+parsed.Host
}

// Address is what the service binds.
func (s Service) Address() string { return net.JoinHostPort(s.Listen, strconv.Itoa(s.Port)) }

// URL reaches the service from its own machine.
func (s Service) URL() string {
	if address, _ := netip.ParseAddr(s.Listen); address.IsUnspecified() {
		s.Listen = "127.0.0.1"
	}
	return "http://" + s.Address()
}

// PublicURL reaches the service from a person's browser.
func (s Service) PublicURL() string { return cmp.Or(strings.TrimSuffix(s.Link, "/"), s.URL()) }

// checkURL does not repeat the value, which may hold a token.
func (c *checker) checkURL(text *string) {
	parsed, err := url.Parse(*text)
	if *text != "" && (err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https") {
		c.fail(text, "this is not a web address; write it like https://noc.example.org/")
	}
}
