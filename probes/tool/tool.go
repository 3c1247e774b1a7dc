// Package tool starts the field's programs: never through a shell, in the C
// locale, and tied to the life of this process.
package tool

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"longhaul/internal/row"
)

// Cache is the folder of what `longhaul obtain` fetches. Its bin links to the programs of unpacked packages.
func Cache() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "longhaul"), err
}

// Find looks on PATH, in the sbin folders that an ordinary user's PATH lacks, then in the cache.
func Find(name string) (string, error) {
	candidates := []string{name, filepath.Join("/usr/sbin", name), filepath.Join("/sbin", name)}
	if cache, err := Cache(); err == nil {
		candidates = append(candidates, filepath.Join(cache, "bin", name))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", row.Fail(row.ToolMissing, "%s is not installed; install the package that has it", name)
}

// Command prepares a tool. When ctx ends it gets SIGTERM, and SIGKILL a second later.
func Command(ctx context.Context, name string, args ...string) (*exec.Cmd, error) {
	path, err := Find(name)
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, path, args...)
	command.Args[0] = name
	command.Env = append(os.Environ(), "LC_ALL=C")
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = time.Second
	return command, nil
}

// Output is what a finished tool left.
type Output struct {
	Command        []string
	Stdout, Stderr []byte
	ExitCode       int
}

// Run waits for a tool. A non-zero exit is no error, since tools use it for
// results; the end of ctx is one, and comes with the output so far.
func Run(ctx context.Context, stdin []byte, name string, args ...string) (Output, error) {
	output := Output{Command: append([]string{name}, args...)}
	command, err := Command(ctx, name, args...)
	if err != nil {
		return output, err
	}
	var stdout, stderr bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	err = command.Run()
	output.Stdout, output.Stderr, output.ExitCode = stdout.Bytes(), stderr.Bytes(), command.ProcessState.ExitCode()
	if ctx.Err() != nil {
		return output, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		return output, nil
	}
	return output, err
}
