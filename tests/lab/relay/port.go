package relay

import (
	"encoding/binary"
	"errors"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	batch      = 64
	maxFrame   = 1 << 16
	portBuffer = 32 << 20
)

// OpenPort takes every frame of an interface in the calling thread's namespace.
func OpenPort(index int) (*os.File, error) {
	fd, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	// Only real root may pass rmem_max; anyone else keeps what the first call grants.
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF, portBuffer)
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUFFORCE, portBuffer)
	everything := binary.NativeEndian.Uint16([]byte{0, unix.ETH_P_ALL})
	return os.NewFile(uintptr(fd), "port"), errors.Join(
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF, portBuffer),
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1),
		unix.SetsockoptInt(fd, unix.SOL_PACKET, unix.PACKET_IGNORE_OUTGOING, 1),
		unix.SetsockoptInt(fd, unix.SOL_PACKET, unix.PACKET_QDISC_BYPASS, 1),
		unix.Bind(fd, &unix.SockaddrLinklayer{Protocol: everything, Ifindex: index}))
}

// messages is the scratch space of recvmmsg and sendmmsg.
type messages struct {
	headers [batch]struct {
		unix.Msghdr
		length uint32
	}
	vectors [batch]unix.Iovec
	stamps  [batch]struct {
		unix.Cmsghdr
		unix.Timespec
	}
	buffers [batch][maxFrame]byte
}

func (m *messages) point(i int, data []byte) {
	m.vectors[i].Base = &data[0]
	m.vectors[i].SetLen(len(data))
	m.headers[i].Msghdr = unix.Msghdr{Iov: &m.vectors[i], Iovlen: 1}
}

// call is raw so that Go's scheduler never hands the work to another thread.
func (m *messages) call(trap uintptr, port, count int) int {
	done, _, errno := unix.RawSyscall6(trap, uintptr(port), uintptr(unsafe.Pointer(&m.headers)), uintptr(count), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(done)
}

// receive puts the frames waiting at a port on a wire, and says whether more may wait.
func (m *messages) receive(port int, onto *wire, start time.Time) bool {
	for i := range batch {
		m.point(i, m.buffers[i][:])
		m.headers[i].Control = (*byte)(unsafe.Pointer(&m.stamps[i]))
		m.headers[i].SetControllen(int(unsafe.Sizeof(m.stamps[i])))
	}
	count := m.call(unix.SYS_RECVMMSG, port, batch)
	now := time.Now()
	for i := range count {
		age := time.Duration(now.UnixNano() - m.stamps[i].Nano())
		onto.carry(m.buffers[i][:m.headers[i].length], now.Sub(start)-max(age, 0))
	}
	return count == batch
}

// send writes the frames that are due.
func (m *messages) send(port int, lane *ring, now time.Duration) {
	for lane.next() <= now {
		count := 0
		for ; count < batch && lane.next() <= now; count++ {
			m.point(count, lane.pop())
		}
		m.call(unix.SYS_SENDMMSG, port, count)
	}
}
