package relay

import (
	"math/rand/v2"
	"time"

	"longhaul/internal/unit"
)

// Shape is what one direction of a link does to packets.
type Shape struct {
	Delay     unit.Duration `yaml:"delay"`      // one way
	Rate      unit.Rate     `yaml:"rate"`       // of an Ethernet line, framing included; zero is unlimited
	Queue     unit.Size     `yaml:"queue"`      // drop-tail, ahead of Rate; zero holds 100 ms
	Loss      unit.Percent  `yaml:"loss"`       // at random
	Duplicate unit.Percent  `yaml:"duplicate"`  // packets delivered twice
	Reorder   unit.Percent  `yaml:"reorder"`    // packets held for ReorderBy more
	ReorderBy unit.Duration `yaml:"reorder_by"` // zero is 10 ms
	BlackHole int           `yaml:"black_hole"` // larger IP packets vanish, with no ICMP
}

const (
	ethernetHeader   = 14
	ethernetOverhead = 24 // preamble, checksum and gap
	defaultQueue     = 100 * time.Millisecond
	defaultReorderBy = 10 * time.Millisecond
)

// frame is a packet on its way. Its due time counts from the relay's start.
type frame struct {
	data []byte
	due  time.Duration
}

// wire is one direction of a link. It works from the kernel's arrival times,
// so a relay that reads late still queues and delays exactly.
type wire struct {
	Shape
	random       *rand.Rand
	busyUntil    time.Duration
	onTime, late ring
}

func (w *wire) chance(percent unit.Percent) bool {
	return percent > 0 && w.random.Float64() < percent.Fraction()
}

// carry decides the fate of a frame that arrived at the given time.
func (w *wire) carry(data []byte, arrived time.Duration) {
	if w.BlackHole > 0 && len(data)-ethernetHeader > w.BlackHole || w.chance(w.Loss) {
		return
	}
	sent, fits := w.enqueue(len(data), arrived)
	if !fits {
		return
	}
	lane, due := &w.onTime, sent+w.Delay.Std()
	if w.chance(w.Reorder) {
		lane, due = &w.late, due+w.reorderBy()
	}
	lane.push(data, due)
	if w.chance(w.Duplicate) {
		lane.push(data, due)
	}
}

func (w *wire) reorderBy() time.Duration {
	if w.ReorderBy == 0 {
		return defaultReorderBy
	}
	return w.ReorderBy.Std()
}

// enqueue gives the time when a frame has passed the bottleneck, if its queue has room.
func (w *wire) enqueue(size int, arrived time.Duration) (time.Duration, bool) {
	if w.Rate == 0 {
		return arrived, true
	}
	room := defaultQueue
	if w.Queue > 0 {
		room = w.timeFor(int(w.Queue))
	}
	if w.busyUntil-arrived > room {
		return 0, false
	}
	w.busyUntil = max(w.busyUntil, arrived) + w.timeFor(size+ethernetOverhead)
	return w.busyUntil, true
}

func (w *wire) timeFor(bytes int) time.Duration {
	return time.Duration(float64(bytes) * 8 / float64(w.Rate) * float64(time.Second))
}

// ring is a queue of frames that reuses their buffers, since the relay runs with no garbage collector.
type ring struct {
	frames      []frame
	head, count int
}

func (r *ring) at(i int) *frame { return &r.frames[(r.head+i)%len(r.frames)] }

func (r *ring) push(data []byte, due time.Duration) {
	if r.count == len(r.frames) {
		grown := make([]frame, max(batch, r.count*2))
		for i := range r.count {
			grown[i] = *r.at(i)
		}
		r.frames, r.head = grown, 0
	}
	last := r.at(r.count)
	last.data, last.due = append(last.data[:0], data...), due
	r.count++
}

// pop gives a buffer that is good until the next push.
func (r *ring) pop() []byte {
	data := r.at(0).data
	r.head, r.count = (r.head+1)%len(r.frames), r.count-1
	return data
}

// next is when the first frame is due.
func (r *ring) next() time.Duration {
	if r.count == 0 {
		return never
	}
	return r.at(0).due
}
