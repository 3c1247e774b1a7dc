// Package verdict puts the verdict on trial: it draws lab conditions whose cause
// is known, records the evidence of a real test in each, and scores the answers.
package verdict

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"longhaul/internal/site"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
	"longhaul/tests/lab"
)

// Fault is what a condition does to a path or its hosts.
type Fault string

// The faults.
const (
	SmallReceiveBuffer Fault = "small receive buffer"
	SmallSendBuffer    Fault = "small send buffer"
	RandomLoss         Fault = "random loss"
	DeepQueue          Fault = "deep queue"
	ShallowQueue       Fault = "shallow queue"
	CappedRate         Fault = "capped rate"
	StarvedCPU         Fault = "starved CPU"
)

// Condition is one path with one fault.
type Condition struct {
	Seed    uint64
	Fault   Fault
	Shape   lab.Shape
	Profile site.Profile
	Reverse bool
	// Capacity is what the site would state. It is above the link's rate where a shaper is the cap.
	Capacity unit.Rate
	// Buffer is where autotuning stops at the end with the small buffer.
	Buffer unit.Size
	// AtSender says which end is starved.
	AtSender bool
}

func (c Condition) String() string {
	return fmt.Sprintf("%s, %s, %s, %d × %s, reverse %t", c.Fault, c.rtt().Round(time.Millisecond), c.Shape.Rate, c.Profile.Streams, c.Profile.Congestion, c.Reverse)
}

func (c Condition) rtt() time.Duration { return 2 * c.Shape.Delay.Std() }

// Draw takes the faults in turn, each on a path of 5 to 250 ms and 10 to 200 Mbit/s.
func Draw(seed uint64, count int) []Condition {
	faults := []Fault{SmallReceiveBuffer, SmallSendBuffer, RandomLoss, DeepQueue, ShallowQueue, CappedRate, StarvedCPU}
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	var conditions []Condition
	for len(conditions) < count {
		if c := d.path(faults[len(conditions)%len(faults)]); d.afflict(&c) {
			conditions = append(conditions, c)
		}
	}
	return conditions
}

type dice struct{ *rand.Rand }

// between is uniform in the logarithm.
func (d dice) between(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }
func (d dice) coin() bool                        { return d.IntN(2) == 0 }

func (d dice) path(fault Fault) Condition {
	c := Condition{Seed: d.Uint64(), Fault: fault, Profile: site.DefaultProfile(), Reverse: d.coin()}
	c.Capacity = unit.Rate(math.Round(d.between(10, 200))) * unit.Mbps
	c.Shape = lab.Shape{Rate: c.Capacity, Delay: unit.Duration(time.Duration(d.between(5000, 250000)/2) * time.Microsecond)}
	c.Shape.Queue = d.queue(c, 0.5, 2)
	c.Profile.Streams = []int{1, 1, 2, 4, 8, 16}[d.IntN(6)]
	c.Profile.Congestion = []string{"cubic", "bbr"}[d.IntN(2)]
	return c
}

// queue is in multiples of the BDP, but holds at least ten packets.
func (d dice) queue(c Condition, low, high float64) unit.Size {
	return max(unit.Size(float64(tcpmath.BDP(c.Shape.Rate, c.rtt()))*d.between(low, high)), 15_000)
}

// afflict reports false where the fault cannot bind on this path, which is then drawn again.
func (d dice) afflict(c *Condition) bool {
	streams := float64(c.Profile.Streams)
	switch c.Fault {
	case SmallReceiveBuffer, SmallSendBuffer:
		c.Buffer = unit.Size(float64(tcpmath.BDP(c.Capacity, c.rtt())) * d.between(0.1, 0.7) / streams)
		return c.Buffer >= 16*unit.KiB
	case RandomLoss:
		c.Shape.Loss = unit.Percent(d.between(0.05, 3))
		return streams*float64(tcpmath.Mathis(1448, c.rtt(), c.Shape.Loss)) < 0.3*float64(c.Capacity)
	case DeepQueue:
		c.Shape.Queue = d.queue(*c, 1, 4)
	case ShallowQueue:
		c.Shape.Queue = d.queue(*c, 0.05, 0.25)
	case CappedRate:
		limit := c.Capacity * unit.Rate(d.between(0.2, 0.7))
		if d.coin() {
			c.Profile.Rate = limit
		} else {
			c.Shape.Rate = limit
		}
	case StarvedCPU:
		c.AtSender = d.coin()
		return c.Capacity >= 80*unit.Mbps
	}
	return true
}

// scenario gives every buffer but the small one room for the longest path.
func (c Condition) scenario() lab.Scenario {
	const ample = 64 * unit.MiB
	send, receive := ample, ample
	switch c.Fault {
	case SmallSendBuffer:
		send = c.Buffer
	case SmallReceiveBuffer:
		receive = c.Buffer
	}
	host := lab.Host{Sysctls: map[string]string{
		"net.ipv4.tcp_wmem": fmt.Sprintf("4096 16384 %d", int64(send)),
		"net.ipv4.tcp_rmem": fmt.Sprintf("4096 %d %d", int64(min(receive, 128*unit.KiB)), int64(receive)),
	}}
	scenario := lab.Pair(c.Shape)
	scenario.Seed, scenario.Hosts = c.Seed, map[string]lab.Host{"a": host, "b": host}
	return scenario
}
