package site

import (
	"net/netip"

	"longhaul/internal/unit"
)

// Uplink is a link that several nodes share, or whose load is watched.
type Uplink struct {
	Capacity unit.Rate `json:"capacity" doc:"Its rate. Default: the speed that SNMP reports."`
	SNMP     *SNMP     `json:"snmp" doc:"Poll its interface for load and errors, at every tick."`
	Flows    *Flows    `json:"flows" doc:"Collect its NetFlow or IPFIX, for protocols and top talkers."`
}

// SNMP is one interface of a device that speaks SNMP version 2c.
type SNMP struct {
	Address       string `json:"address" doc:"Address or name of the router or switch."`
	Port          int    `json:"port" range:"1,65535" doc:"Default 161."`
	Interface     string `json:"interface" doc:"The interface's ifName, such as Te0/1 or xe-0/0/0."`
	Community     string `json:"community" doc:"Every node can read the site file, so prefer community_file."`
	CommunityFile string `json:"community_file" doc:"A file on the hub that holds the community."`
}

func (p *SNMP) defaults() { p.Port = 161 }

// Flows is a collector. All the records that reach it count for its uplink.
type Flows struct {
	Listen   string `json:"listen" doc:"IP address to listen on. Default 127.0.0.1, which no router reaches."`
	Port     int    `json:"port" range:"1,65535" doc:"UDP port, one for each uplink. Default 2055."`
	Version  string `json:"version" enum:"ipfix,v9,v5" doc:"ipfix (default) and v9 each read both; v5 reads only itself."`
	Sampling int    `json:"sampling" range:"1,1000000" doc:"The exporter samples one packet in so many. Default: what the exporter says, or 1."`
}

func (f *Flows) defaults() { f.Listen, f.Port, f.Version = "127.0.0.1", 2055, "ipfix" }

// Address is what the collector binds.
func (f *Flows) Address() string { return Service{Listen: f.Listen, Port: f.Port}.Address() }

func (u *Uplink) check(c *checker, name string) {
	c.checkRate(&u.Capacity)
	if u.SNMP != nil {
		u.SNMP.check(c)
	}
	if u.Flows == nil {
		return
	}
	if _, err := netip.ParseAddr(u.Flows.Listen); err != nil {
		c.fail(&u.Flows.Listen, "%q is not an IP address; use the one that the router exports to, or 0.0.0.0 for all", u.Flows.Listen)
	}
	for _, other := range Names(c.site.Uplinks) {
		if flows := c.site.Uplinks[other].Flows; other < name && flows != nil && flows.Port == u.Flows.Port {
			c.fail(c.firstGiven(&u.Flows.Port, &u.Flows, u), "%s and %s both collect flows on port %d; give each its own", other, name, flows.Port)
		}
	}
}

func (p *SNMP) check(c *checker) {
	if !IsHost(p.Address) {
		c.fail(c.firstGiven(&p.Address, p), "snmp needs the device's address, with no port; write it like address: 192.0.2.1")
	}
	if p.Interface == "" {
		c.fail(p, "snmp needs an interface; give its ifName, like interface: Te0/1")
	}
	if (p.Community == "") == (p.CommunityFile == "") {
		c.fail(c.firstGiven(&p.CommunityFile, p), "snmp needs community_file or community; give one of them")
	}
}

// Community reads a device's community. Its error never holds it.
func (s *Site) Community(device *SNMP) (string, error) {
	if device.CommunityFile != "" {
		return s.secret(device.CommunityFile)
	}
	return device.Community, nil
}
