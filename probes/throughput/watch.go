package throughput

import (
	"context"
	"time"

	"github.com/prometheus/procfs"
)

// sample is one look at a running iperf3.
type sample struct {
	at      time.Time
	sockets map[uint64]socket
	threads map[int]procfs.ProcSchedstat
}

// watch samples a process and its sockets until ctx ends: about a hundred times
// in the time measured. A sample that cannot be had only leaves less evidence.
func watch(ctx context.Context, pid int, filter socketFilter, measured time.Duration) []sample {
	var samples []sample
	ticker := time.NewTicker(max(100*time.Millisecond, measured/100))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return samples
		case <-ticker.C:
			sockets, _ := filter.sockets()
			samples = append(samples, sample{at: time.Now(), sockets: sockets, threads: threadsOf(pid)})
		}
	}
}

func threadsOf(pid int) map[int]procfs.ProcSchedstat {
	threads, _ := procfs.AllThreads(pid)
	times := make(map[int]procfs.ProcSchedstat, len(threads))
	for _, thread := range threads {
		if spent, err := thread.Schedstat(); err == nil {
			times[thread.PID] = spent
		}
	}
	return times
}
