package agent

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// WhileOpen ends its context when stdin, being a pipe, is closed: that is how Telegraf's execd
// stops a child, and all that a killed Telegraf leaves. Any other stdin, or a pipe that is closed already, ends nothing.
func WhileOpen(ctx context.Context, stdin *os.File) context.Context {
	info, err := stdin.Stat()
	if err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return ctx
	}
	state := []unix.PollFd{{Fd: int32(stdin.Fd())}}
	if _, err := unix.Poll(state, 0); err == nil && state[0].Revents&unix.POLLHUP != 0 {
		return ctx
	}
	ctx, stop := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, stdin)
		stop()
	}()
	return ctx
}

// maxLogBytes is far below the 64 KiB line at which Telegraf stops reading a child's stderr.
const maxLogBytes = 2000

// Log cuts long messages. It takes one message a write, as package log gives them.
type Log struct{ Out io.Writer }

func (l Log) Write(message []byte) (int, error) {
	kept := message
	if len(message) > maxLogBytes {
		kept = append(bytes.ToValidUTF8(message[:maxLogBytes], nil), "…\n"...)
	}
	_, err := l.Out.Write(kept)
	return len(message), err
}
