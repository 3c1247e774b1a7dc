package stack

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"longhaul/internal/home"
	"longhaul/internal/unit"
)

const maxLog = 5 * unit.MiB

// openLog gives a file rather than a pipe, so that a service outlives a killed supervisor.
func openLog(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
}

// boundLog moves the end of a log that is past limit to a second file, and empties it.
func boundLog(path string, limit unit.Size) {
	if info, err := os.Stat(path); err == nil && unit.Size(info.Size()) > limit {
		_ = home.Write(path+".1", endOf(path, limit)) // on a full disk, emptying matters more
		_ = os.Truncate(path, 0)
	}
}

func endOf(path string, most unit.Size) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-int64(most), io.SeekEnd) // a shorter file is read from its start
	end, _ := io.ReadAll(io.LimitReader(file, int64(most)))
	return end
}

// lastWords gives the last few lines of a log, indented.
func lastWords(path string) string {
	lines := strings.Split(string(bytes.TrimSpace(endOf(path, 2*unit.KiB))), "\n")
	return "    " + strings.Join(lines[max(0, len(lines)-6):], "\n    ")
}
