package ping

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"longhaul/internal/row"
)

// echoFamily is what differs between ICMP and ICMPv6.
type echoFamily struct {
	domain, protocol, level, receiveTTL int
	request, reply                      byte
}

func (b batch) echoFamily() echoFamily {
	if b.family == row.IPv6 {
		return echoFamily{unix.AF_INET6, unix.IPPROTO_ICMPV6, unix.IPPROTO_IPV6, unix.IPV6_RECVHOPLIMIT, 128, 129}
	}
	return echoFamily{unix.AF_INET, unix.IPPROTO_ICMP, unix.IPPROTO_IP, unix.IP_RECVTTL, 8, 0}
}

// echoesAtOnce is few enough for their answers to fit a socket's buffer.
const echoesAtOnce = 64

// addReplyTTLs sends one more echo to each target that answered, since fping
// before 5.3 cannot print a TTL. The TTL is optional, so a failure leaves it out.
func (b batch) addReplyTTLs(all map[netip.Addr]Samples) {
	socket, err := b.openEcho()
	if err != nil {
		return
	}
	defer socket.Close()
	awaited, slowestMs := 0, 0.0
	for target, samples := range all {
		if len(samples.RTTMs) == 0 || socket.send(target) != nil {
			continue
		}
		slowestMs = max(slowestMs, slices.Max(samples.RTTMs))
		if awaited++; awaited%echoesAtOnce == 0 {
			awaited -= socket.collect(all, awaited, echoesAtOnce*leastGap)
		}
	}
	socket.collect(all, awaited, time.Duration(slowestMs+100)*time.Millisecond)
}

type echoSocket struct {
	net.PacketConn
	echoFamily
}

// openEcho takes a ping socket, which net.ipv4.ping_group_range grants, or else a raw one.
func (b batch) openEcho() (echoSocket, error) {
	family := b.echoFamily()
	fd, err := unix.Socket(family.domain, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, family.protocol)
	if err != nil {
		fd, err = unix.Socket(family.domain, unix.SOCK_RAW|unix.SOCK_CLOEXEC, family.protocol)
	}
	if err != nil {
		return echoSocket{}, err
	}
	file := os.NewFile(uintptr(fd), "echo")
	defer file.Close()
	if err := b.bind(fd); err != nil {
		return echoSocket{}, err
	}
	if err := unix.SetsockoptInt(fd, family.level, family.receiveTTL, 1); err != nil {
		return echoSocket{}, err
	}
	conn, err := net.FilePacketConn(file)
	return echoSocket{conn, family}, err
}

func (b batch) bind(fd int) error {
	if err := unix.BindToDevice(fd, b.Interface); err != nil || !b.Source.IsValid() {
		return err
	}
	if b.Source.Is4() {
		return unix.Bind(fd, &unix.SockaddrInet4{Addr: b.Source.As4()})
	}
	return unix.Bind(fd, &unix.SockaddrInet6{Addr: b.Source.As16()})
}

func (s echoSocket) send(target netip.Addr) error {
	// With all else zero, the checksum is the complement of the type. The kernel makes ICMPv6's.
	echo := []byte{s.request, 0, ^s.request, 0xff, 0, 0, 0, 0}
	var to net.Addr = &net.IPAddr{IP: target.AsSlice()}
	if _, isPingSocket := s.PacketConn.(*net.UDPConn); isPingSocket {
		to = &net.UDPAddr{IP: target.AsSlice()}
	}
	_, err := s.WriteTo(echo, to)
	return err
}

// collect notes the TTLs of up to most answers, and says how many it got in time.
func (s echoSocket) collect(all map[netip.Addr]Samples, most int, wait time.Duration) (got int) {
	_ = s.SetReadDeadline(time.Now().Add(wait)) // fails only on a closed socket
	packet, control := make([]byte, 128), make([]byte, 64)
	for got < most {
		from, ttl, err := s.receive(packet, control)
		if err != nil {
			break
		}
		if samples := all[from]; ttl > 0 && samples.ReplyTTL == 0 && len(samples.RTTMs) > 0 {
			samples.ReplyTTL = ttl
			all[from] = samples
			got++
		}
	}
	return got
}

// receive gives a TTL of zero for a packet that is no echo reply.
func (s echoSocket) receive(packet, control []byte) (from netip.Addr, ttl int, err error) {
	switch conn := s.PacketConn.(type) {
	case *net.UDPConn:
		var sender netip.AddrPort
		_, _, _, sender, err = conn.ReadMsgUDPAddrPort(packet, control)
		from = sender.Addr()
	case *net.IPConn:
		var sender *net.IPAddr
		if _, _, _, sender, err = conn.ReadMsgIP(packet, control); err == nil {
			from, _ = netip.AddrFromSlice(sender.IP)
		}
		if s.domain == unix.AF_INET {
			packet = packet[4*(packet[0]&0xf):] // a raw IPv4 socket gives the IP header too
		}
	}
	if err != nil || packet[0] != s.reply {
		return from, 0, err
	}
	return from.Unmap(), int(binary.NativeEndian.Uint32(control[unix.CmsgLen(0):])), nil
}
