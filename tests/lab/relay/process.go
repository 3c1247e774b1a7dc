package relay

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	controlFD = 0
	firstFD   = 3
	never     = time.Duration(math.MaxInt64)
	// tick is the least time between two rounds. It bounds both the CPU used and how late a frame is.
	tick = 300 * time.Microsecond
	// longestUnread keeps a busy port's buffer from overflowing.
	longestUnread = 2 * time.Millisecond
)

func init() {
	if os.Args[0] != processName {
		return
	}
	// Not on this goroutine: being locked to its thread, it would change threads at every preemption.
	go func() {
		var inherited setup
		if hear(&inherited) {
			hurry()
			newProcess(inherited).run()
			evict(inherited)
		}
		os.Exit(0)
	}()
	select {}
}

// hear reads and acknowledges one message, and is false once the lab has gone.
func hear(message any) bool {
	var text [1024]byte
	size, err := unix.Read(controlFD, text[:])
	if err != nil || json.Unmarshal(text[:size], message) != nil {
		return false
	}
	return unix.Send(controlFD, []byte{0}, unix.MSG_NOSIGNAL) == nil
}

// hurry gives every thread real-time priority, where that is allowed.
func hurry() {
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: unix.SCHED_FIFO, Priority: 10}, 0)
	}
}

type process struct {
	start   time.Time
	wires   []wire        // by the port where they start
	watched []unix.PollFd // the ports, then the control socket
	scratch messages
}

func newProcess(inherited setup) *process {
	p := &process{start: time.Now()}
	for port := range inherited.Ports {
		p.wires = append(p.wires, wire{random: rand.New(rand.NewPCG(inherited.Seed, uint64(port)))})
		p.watched = append(p.watched, unix.PollFd{Fd: int32(firstFD + port)})
	}
	p.watched = append(p.watched, unix.PollFd{Fd: controlFD, Events: unix.POLLIN})
	return p
}

func (p *process) run() {
	for {
		p.wait(p.round())
		if p.watched[len(p.wires)].Revents == 0 {
			continue
		}
		var change order
		if !hear(&change) {
			return
		}
		p.wires[change.Port].Shape = change.Shape
	}
}

// round moves what has arrived and what is due, and gives the time of the next round.
// A wire that holds frames is not watched: whatever arrives is due after them.
func (p *process) round() time.Duration {
	began, next := time.Since(p.start), never
	for port := range p.wires {
		w, watch := &p.wires[port], &p.watched[port]
		for more := watch.Events == 0 || watch.Revents != 0; more; {
			more = p.scratch.receive(firstFD+port, w, p.start)
		}
		soon := time.Since(p.start) + tick/4
		p.scratch.send(firstFD+(port^1), &w.onTime, soon)
		p.scratch.send(firstFD+(port^1), &w.late, soon)
		next, watch.Events = min(next, w.onTime.next(), w.late.next()), unix.POLLIN
		if w.onTime.next() < began+longestUnread {
			watch.Events = 0
		}
	}
	return max(next, began+tick)
}

func (p *process) wait(until time.Duration) {
	timeout := unix.NsecToTimespec(max(0, until-time.Since(p.start)).Nanoseconds())
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&p.watched[0])), uintptr(len(p.watched)), uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
}

// evict ends what still runs in the lab's namespaces, which then vanish. It
// looks again after a kill, since a supervisor may just have started a child.
func evict(inherited setup) {
	var ours []string
	for i := range inherited.Namespaces {
		if name, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(firstFD+inherited.Ports+i)); err == nil {
			ours = append(ours, name)
		}
	}
	for again := true; again; time.Sleep(time.Millisecond) {
		again = false
		folders, _ := filepath.Glob("/proc/[0-9]*")
		for _, folder := range folders {
			pid, _ := strconv.Atoi(filepath.Base(folder))
			if name, _ := os.Readlink(folder + "/ns/net"); pid != inherited.Owner && slices.Contains(ours, name) {
				again = unix.Kill(pid, unix.SIGKILL) == nil || again
			}
		}
	}
}
