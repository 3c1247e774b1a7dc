package throughput

import (
	"encoding/binary"
	"net"
	"net/netip"
	"unsafe"

	"github.com/vishvananda/netlink/nl"
	"golang.org/x/sys/unix"
)

// From linux/inet_diag.h and net/tcp_states.h, which x/sys/unix does not carry.
const (
	stateEstablished = 1
	stateListen      = 10
	diagInfo         = 2
	diagMemory       = 7
	diagRequestBytes = 56
	diagMessageBytes = 72
)

// socket is the kernel's view of one TCP connection.
type socket struct {
	unix.TCPInfo
	local, remote                     netip.Addr
	unread, receiveBuffer, sendBuffer uint32
}

// socketFilter picks the sockets of one iperf3 server, or of its client. The kernel
// matches the port, so that a host with many connections pays little for each sample.
type socketFilter struct {
	server   netip.AddrPort
	atServer bool
	state    int
}

// Len implements nl.NetlinkRequestData.
func (f socketFilter) Len() int { return diagRequestBytes }

// Serialize gives a struct inet_diag_req_v2.
func (f socketFilter) Serialize() []byte {
	request := make([]byte, diagRequestBytes)
	request[0], request[1], request[2] = unix.AF_INET6, unix.IPPROTO_TCP, 1<<(diagInfo-1)|1<<(diagMemory-1)
	if f.server.Addr().Is4() {
		request[0] = unix.AF_INET
	}
	binary.NativeEndian.PutUint32(request[4:], 1<<f.state)
	port := request[10:]
	if f.atServer {
		port = request[8:]
	}
	binary.BigEndian.PutUint16(port, f.server.Port())
	return request
}

// sockets lists the matches by the kernel's cookie for each.
func (f socketFilter) sockets() (map[uint64]socket, error) {
	request := nl.NewNetlinkRequest(nl.SOCK_DIAG_BY_FAMILY, unix.NLM_F_DUMP)
	request.AddData(f)
	messages, err := request.Execute(unix.NETLINK_INET_DIAG, nl.SOCK_DIAG_BY_FAMILY)
	if err != nil {
		return nil, err
	}
	found := make(map[uint64]socket, len(messages))
	for _, message := range messages {
		s, err := decodeSocket(message)
		if err != nil {
			return nil, err
		}
		if f.atServer && s.local == f.server.Addr() || !f.atServer && s.remote == f.server.Addr() {
			found[binary.NativeEndian.Uint64(message[44:])] = s
		}
	}
	return found, nil
}

// decodeSocket reads a struct inet_diag_msg and its attributes.
func decodeSocket(message []byte) (socket, error) {
	length := net.IPv6len
	if message[0] == unix.AF_INET {
		length = net.IPv4len
	}
	s := socket{unread: binary.NativeEndian.Uint32(message[56:])}
	s.local, _ = netip.AddrFromSlice(message[8:][:length])
	s.remote, _ = netip.AddrFromSlice(message[24:][:length])
	attributes, err := nl.ParseRouteAttrAsMap(message[diagMessageBytes:])
	// An older kernel sends a shorter struct, which leaves the newer fields at zero.
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&s.TCPInfo)), unix.SizeofTCPInfo), attributes[diagInfo].Value)
	if memory := attributes[diagMemory].Value; len(memory) > 4*unix.SK_MEMINFO_SNDBUF {
		s.receiveBuffer = binary.NativeEndian.Uint32(memory[4*unix.SK_MEMINFO_RCVBUF:])
		s.sendBuffer = binary.NativeEndian.Uint32(memory[4*unix.SK_MEMINFO_SNDBUF:])
	}
	return s, err
}
