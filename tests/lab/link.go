package lab

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"

	"github.com/safchain/ethtool"
	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"longhaul/tests/lab/relay"
)

// plain is the port of an end whose link does not pass the relay.
const plain = -1

// end is a host's interface on a link, and the direction that leaves by it.
type end struct {
	host      *host
	peer      *end
	device    string
	index     int
	mac       net.HardwareAddr
	addresses [2]netip.Addr // IPv4, IPv6
	cost      int
	shape     Shape
	port      int
}

func (l *Lab) addLinks() error {
	for i, link := range l.scenario.Links {
		if err := l.addLink(i+1, link); err != nil {
			return fmt.Errorf("link between %s and %s: %w", link.Between[0], link.Between[1], err)
		}
	}
	return nil
}

func (l *Lab) addLink(number int, link Link) error {
	var ends [2]*end
	for side, name := range link.Between {
		h := l.hosts[name]
		ends[side] = &end{
			host: h, device: fmt.Sprint("eth", len(h.ends)), mac: net.HardwareAddr{2, 0, 0, 0, byte(number), byte(side + 1)},
			addresses: [2]netip.Addr{
				netip.MustParseAddr(fmt.Sprintf("198.18.%d.%d", number, side+1)),
				netip.MustParseAddr(fmt.Sprintf("2001:db8:%d::%d", number, side+1)),
			},
			cost: max(link.Cost, 1), shape: link.shapes()[side], port: plain,
		}
		h.ends = append(h.ends, ends[side])
	}
	near, far, mtu := ends[0], ends[1], cmp.Or(link.MTU, 1500)
	near.peer, far.peer = far, near
	var err error
	if link.shapes() == [2]Shape{} {
		err = near.addVeth(mtu, far.host.namespace, far.device)
	} else {
		err = errors.Join(l.addHalf(near, mtu), l.addHalf(far, mtu))
	}
	if err != nil {
		return err
	}
	return errors.Join(near.host.do(near.raise), far.host.do(far.raise), near.host.do(near.address), far.host.do(far.address))
}

func (e *end) addVeth(mtu int, other namespace, otherDevice string) error {
	veth := netlink.NewVeth(netlink.NewLinkAttrs())
	veth.Name, veth.MTU, veth.PeerName, veth.PeerNamespace = e.device, mtu, otherDevice, netlink.NsFd(other.file.Fd())
	return e.host.do(func() error { return netlink.LinkAdd(veth) })
}

// addHalf joins an end to a new port of the relay.
func (l *Lab) addHalf(e *end, mtu int) error {
	e.port = len(l.ports)
	device := fmt.Sprint("port", e.port)
	if err := e.addVeth(mtu, l.middle, device); err != nil {
		return err
	}
	return l.middle.do(func() error {
		half, err := netlink.LinkByName(device)
		if err != nil {
			return err
		}
		if err := netlink.LinkSetUp(half); err != nil {
			return err
		}
		port, err := relay.OpenPort(half.Attrs().Index)
		l.ports = append(l.ports, port)
		return err
	})
}

func (e *end) raise() error {
	device, err := netlink.LinkByName(e.device)
	if err != nil {
		return err
	}
	e.index = device.Attrs().Index
	return errors.Join(stopOffloads(e.device), netlink.LinkSetHardwareAddr(device, e.mac), netlink.LinkSetUp(device))
}

// address comes after both ends are up, since IPv6 holds back an address that has no carrier.
func (e *end) address() error {
	device, err := netlink.LinkByName(e.device)
	if err != nil {
		return err
	}
	return errors.Join(
		netlink.AddrAdd(device, &netlink.Addr{IPNet: network(e.addresses[0], 24)}),
		netlink.AddrAdd(device, &netlink.Addr{IPNet: network(e.addresses[1], 64), Flags: unix.IFA_F_NODAD}),
		e.setNeighbour(e.peer.mac))
}

// gateways are the next hop by family. IPv6 takes no gateway that has a route of its own,
// so it gets a link-local name, which only the neighbour table knows.
func (e *end) gateways() [2]netip.Addr {
	return [2]netip.Addr{e.peer.addresses[0], netip.MustParseAddr("fe80::1")}
}

// stopOffloads makes a veth carry finished frames of at most its MTU, as a wire does.
func stopOffloads(device string) error {
	tool, err := ethtool.NewEthtool()
	if err != nil {
		return err
	}
	defer tool.Close()
	return tool.Change(device, map[string]bool{"tx-checksum-ip-generic": false})
}

// setNeighbour spares the first packet a round trip of ARP or neighbour discovery.
func (e *end) setNeighbour(mac net.HardwareAddr) (err error) {
	for _, address := range append(e.peer.addresses[:], e.gateways()[1]) {
		err = errors.Join(err, netlink.NeighSet(&netlink.Neigh{LinkIndex: e.index, State: netlink.NUD_PERMANENT, IP: address.AsSlice(), HardwareAddr: mac}))
	}
	return err
}

func network(address netip.Addr, bits int) *net.IPNet {
	return &net.IPNet{IP: address.AsSlice(), Mask: net.CIDRMask(bits, address.BitLen())}
}
