package oneway

import (
	"bufio"
	"context"
	"crypto/rand"
	"io"
	"net/netip"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"longhaul/internal/row"
	"longhaul/probes/peer"
	"longhaul/probes/tool"
)

// clock is what a host knows of its own time.
type clock struct {
	Synchronised bool `json:"synchronised"`
	// Boot is the same for two nodes of one machine, which share a clock.
	Boot string `json:"boot"`
}

func ownClock() clock {
	state, err := unix.Adjtimex(&unix.Timex{})
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // without it, only synchronisation counts
	return clock{Synchronised: err == nil && state != unix.TIME_ERROR, Boot: string(boot)}
}

func (c clock) trusts(other clock) bool {
	return c.Synchronised && other.Synchronised || c.Boot != "" && c.Boot == other.Boot
}

// grant is a server that answers only those who have its key.
type grant struct {
	Port  int    `json:"port"`
	Key   string `json:"key"`
	Clock clock  `json:"clock"`
}

var server = peer.Session[struct{}, grant, struct{}]{Name: "one_way", Longest: Longest + 15*time.Second, PerMinute: 60}

// Offer lets a peer have an irtt server for one session.
func Offer() peer.Offer {
	return server.Offer(func(ctx context.Context, asker peer.Asker, _ struct{}, give func(grant)) (none struct{}, err error) {
		node := asker.Back.From
		for port := node.TestPorts.Last; port >= node.TestPorts.First; port-- {
			offered := grant{Port: port, Key: rand.Text(), Clock: ownClock()}
			if served, err := serve(ctx, asker.LocalAddress, offered, give); served || err != nil {
				return none, err
			}
		}
		return none, row.Fail(row.Busy, "irtt could listen on none of the test_ports of %s, %s", node.Name, node.TestPorts)
	})
}

// serve runs a server until ctx ends. It has not served if the port was taken.
func serve(ctx context.Context, address netip.Addr, offered grant, give func(grant)) (served bool, err error) {
	command, err := tool.Command(ctx, "irtt", "server", "-i", "0", "-l", "256", "--hmac="+offered.Key,
		"-b", netip.AddrPortFrom(address, uint16(offered.Port)).String())
	if err != nil {
		return false, err
	}
	log, err := command.StdoutPipe()
	if err != nil {
		return false, err
	}
	if err := command.Start(); err != nil {
		return false, err
	}
	for lines := bufio.NewScanner(log); !served && lines.Scan(); {
		if served = strings.Contains(lines.Text(), "[ListenerStart]"); served {
			give(offered)
		}
	}
	_, _ = io.Copy(io.Discard, log)
	_ = command.Wait() // it ends by a signal, or for want of the port
	return served, nil
}
