package disk

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// syncEvery is how often a receiver syncs, if a block has not filled by then.
const syncEvery = 250 * time.Millisecond

// mark is how much had arrived at a time.
type mark struct {
	at    time.Time
	bytes int64
}

// progress is the marks of one transfer, from its start.
type progress []mark

// steady leaves out the first third of the time, in which TCP finds its pace.
func (p progress) steady() (speed, error) {
	first, last := p[0], p[len(p)-1]
	if last.bytes == 0 {
		return speed{}, row.Fail(row.Timeout, "nothing of the file arrived in time")
	}
	rampedUp := first.at.Add(last.at.Sub(first.at) / 3)
	if i := slices.IndexFunc(p, func(m mark) bool { return m.at.After(rampedUp) && m.bytes < last.bytes }); i >= 0 {
		first = p[i]
	}
	return speed{Rate: unit.Rate(float64(last.bytes-first.bytes) * 8 / last.at.Sub(first.at).Seconds())}, nil
}

// stream is one end of a disk-to-disk transfer. Both ends go round their files, so
// that it lasts its length within their bounds. Only a receiver has a rate.
func (s scratch) stream(ctx context.Context, connection net.Conn, sends bool, length time.Duration) (measured speed, err error) {
	defer connection.Close()
	defer context.AfterFunc(ctx, func() { _ = connection.Close() })()
	if sends {
		err = s.send(connection, length)
	} else {
		measured, err = s.receive(connection)
	}
	if _, broken := errors.AsType[*net.OpError](err); broken {
		return measured, errors.Join(row.Fail(row.Interrupted, "the transfer broke off"), err)
	}
	return measured, err
}

func (s scratch) send(connection net.Conn, length time.Duration) error {
	err := connection.SetWriteDeadline(time.Now().Add(length))
	for err == nil {
		if _, err = io.CopyN(connection, s.File, int64(s.limit)); err == nil {
			err = s.rewind()
		}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil
	}
	return err
}

// receive counts only what is synced. One block is synced while the next arrives.
func (s scratch) receive(connection net.Conn) (speed, error) {
	marks, written, synced := progress{{at: time.Now()}}, make(chan int64), make(chan error, 1)
	go func() {
		var err error
		for total := range written {
			if err == nil {
				err = s.sync()
			}
			marks = append(marks, mark{at: time.Now(), bytes: total})
		}
		synced <- err
	}()
	err := s.store(connection, written)
	close(written)
	if err := errors.Join(err, <-synced); err != nil {
		return speed{}, err
	}
	return marks.steady()
}

// store writes what arrives, and tells of the total after each block.
func (s scratch) store(connection net.Conn, written chan<- int64) error {
	buffer := make([]byte, unit.MiB)
	var total, told int64
	for last := time.Now(); ; {
		offset := total % int64(s.limit)
		n, lost := connection.Read(buffer[:min(int64(len(buffer)), int64(s.limit)-offset)])
		if _, err := s.WriteAt(buffer[:n], offset); err != nil {
			return err
		}
		total += int64(n)
		if total > told && (lost != nil || total-told >= int64(site.MaxBlock) || time.Since(last) >= syncEvery) {
			written <- total
			told, last = total, time.Now()
		}
		if errors.Is(lost, io.EOF) {
			return nil
		}
		if lost != nil {
			return lost
		}
	}
}
