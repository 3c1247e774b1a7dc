package throughput

import (
	"encoding/binary"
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
	local                             netip.Addr
	unread, receiveBuffer, sendBuffer uint32
}

// socketFilter picks sockets by port, where zero is any. The kernel applies
// it, so that a host with many connections pays little for each sample.
type socketFilter struct {
	family        uint8
	state         int
	local, remote int
}

// Len implements nl.NetlinkRequestData.
func (f socketFilter) Len() int { return diagRequestBytes }

// Serialize gives a struct inet_diag_req_v2.
func (f socketFilter) Serialize() []byte {
	request := make([]byte, diagRequestBytes)
	request[0], request[1], request[2] = f.family, unix.IPPROTO_TCP, 1<<(diagInfo-1)|1<<(diagMemory-1)
	binary.NativeEndian.PutUint32(request[4:], 1<<f.state)
	binary.BigEndian.PutUint16(request[8:], uint16(f.local))
	binary.BigEndian.PutUint16(request[10:], uint16(f.remote))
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
		attributes, err := nl.ParseRouteAttrAsMap(message[diagMessageBytes:])
		if err != nil {
			return nil, err
		}
		s := socket{unread: binary.NativeEndian.Uint32(message[56:]), local: netip.AddrFrom16([16]byte(message[8:]))}
		if f.family == unix.AF_INET {
			s.local = netip.AddrFrom4([4]byte(message[8:]))
		}
		// An older kernel sends a shorter struct, which leaves the newer fields at zero.
		copy(unsafe.Slice((*byte)(unsafe.Pointer(&s.TCPInfo)), unix.SizeofTCPInfo), attributes[diagInfo].Value)
		if memory := attributes[diagMemory].Value; len(memory) > 4*unix.SK_MEMINFO_SNDBUF {
			s.receiveBuffer = binary.NativeEndian.Uint32(memory[4*unix.SK_MEMINFO_RCVBUF:])
			s.sendBuffer = binary.NativeEndian.Uint32(memory[4*unix.SK_MEMINFO_SNDBUF:])
		}
		found[binary.NativeEndian.Uint64(message[44:])] = s
	}
	return found, nil
}
