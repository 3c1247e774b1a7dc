package lab

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"

	"go.yaml.in/yaml/v3"

	"longhaul/internal/unit"
	"longhaul/tests/lab/relay"
)

// Scenario describes a network. Every name in Links is a host, and every host forwards.
type Scenario struct {
	Links []Link          `yaml:"links"`
	Hosts map[string]Host `yaml:"hosts"` // only those that differ from the default
	Steps []Step          `yaml:"steps"` // those with no time hold from the start; Play runs the others
	Seed  uint64          `yaml:"seed"`  // of loss, duplication and reordering
}

// Shape is what one direction of a link does to packets.
type Shape = relay.Shape

// Link joins two hosts. With no shape at all it is a plain veth, which costs nothing and cannot be reshaped.
type Link struct {
	Between [2]string `yaml:"between"`
	Shape   Shape     `yaml:",inline"` // of both directions
	Forward Shape     `yaml:"forward"` // what differs from the first host to the second
	Back    Shape     `yaml:"back"`    // what differs from the second host to the first
	MTU     int       `yaml:"mtu"`     // zero is 1500
	Cost    int       `yaml:"cost"`    // zero is 1; traffic takes the cheapest way, and splits by flow among equals
}

// Host is an end or a router.
type Host struct {
	Sysctls   map[string]string `yaml:"sysctls"`    // such as net.ipv4.tcp_rmem
	Silent    bool              `yaml:"silent"`     // sends no time-exceeded
	ICMPEvery unit.Duration     `yaml:"icmp_every"` // limits its ICMP errors, after a burst of six
	Firewall  *Firewall         `yaml:"firewall"`
	NAT       string            `yaml:"nat"`     // the host behind it, which it hides behind its own address
	Targets   bool              `yaml:"targets"` // answers for every address that Target gives
}

// Firewall drops pings, UDP and new TCP connections.
type Firewall struct {
	Protects string `yaml:"protects"` // the host behind it; by default the firewall itself
	OpenTCP  []int  `yaml:"open_tcp"`
}

// Step is a change to the running network.
type Step struct {
	At       unit.Duration  `yaml:"at"`
	Cut      [2]string      `yaml:"cut"`
	Mend     [2]string      `yaml:"mend"`
	Route    []string       `yaml:"route"`  // the hosts in order, both ends included
	Change   [2]string      `yaml:"change"` // the direction that takes Delay, Loss and Rate
	Delay    *unit.Duration `yaml:"delay"`
	Loss     *unit.Percent  `yaml:"loss"`
	Rate     *unit.Rate     `yaml:"rate"`
	BothWays bool           `yaml:"both_ways"` // of Route and Change
}

//go:embed scenarios/*.yml
var scenarios embed.FS

// Load reads scenarios/NAME.yml.
func Load(name string) (Scenario, error) {
	text, err := scenarios.ReadFile("scenarios/" + name + ".yml")
	if err != nil {
		return Scenario{}, err
	}
	return Parse(text)
}

// Parse reads a scenario's YAML.
func Parse(text []byte) (Scenario, error) {
	var scenario Scenario
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&scenario); err != nil {
		return Scenario{}, fmt.Errorf("lab scenario: %w", err)
	}
	return scenario, nil
}

// Pair is the simplest scenario: hosts a and b, and one link of the same shape each way.
func Pair(shape Shape) Scenario {
	return Scenario{Links: []Link{{Between: [2]string{"a", "b"}, Shape: shape}}}
}

// shapes gives the forward and the back direction.
func (l Link) shapes() [2]Shape {
	shapes := [2]Shape{l.Forward, l.Back}
	for i, own := range shapes {
		shapes[i] = Shape{
			Delay: cmp.Or(own.Delay, l.Shape.Delay), Rate: cmp.Or(own.Rate, l.Shape.Rate), Queue: cmp.Or(own.Queue, l.Shape.Queue),
			Loss: cmp.Or(own.Loss, l.Shape.Loss), Duplicate: cmp.Or(own.Duplicate, l.Shape.Duplicate),
			Reorder: cmp.Or(own.Reorder, l.Shape.Reorder), ReorderBy: cmp.Or(own.ReorderBy, l.Shape.ReorderBy),
			BlackHole: cmp.Or(own.BlackHole, l.Shape.BlackHole),
		}
	}
	return shapes
}
