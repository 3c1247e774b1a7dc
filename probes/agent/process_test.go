package agent_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
)

// process is a running longhaul, with what it has printed.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr string
	exited         chan struct{}
}

func start(t *testing.T, command *exec.Cmd) *process {
	folder := t.TempDir()
	p := &process{Cmd: command, t: t, stdout: filepath.Join(folder, "out"), stderr: filepath.Join(folder, "err"), exited: make(chan struct{})}
	for name, stream := range map[string]*io.Writer{p.stdout: &command.Stdout, p.stderr: &command.Stderr} {
		file, err := os.Create(name)
		require.NoError(t, err)
		defer file.Close()
		*stream = file
	}
	require.NoError(t, command.Start())
	go func() {
		_ = command.Wait()
		close(p.exited)
	}()
	t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	_ = p.Process.Signal(syscall.SIGKILL)
	<-p.exited
}

func (p *process) awaitExit() int {
	select {
	case <-p.exited:
	case <-time.After(time.Minute):
		require.Fail(p.t, "the process did not end", read(p.stderr))
	}
	return p.ProcessState.ExitCode()
}

func read(file string) string {
	text, _ := os.ReadFile(file)
	return string(text)
}

func (p *process) tests() []row.Throughput {
	rows, _ := row.Decode([]byte(read(p.stdout)))
	return row.Only[row.Throughput](rows)
}

// awaitTools gives the pids of the process's iperf3s, once there are so many.
func (p *process) awaitTools(count int) (pids []string) {
	eventually(p.t, func() bool {
		pids = nil
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.Process.Pid))
		for _, list := range lists {
			for pid := range strings.FieldsSeq(read(list)) {
				if isTool(pid) {
					pids = append(pids, pid)
				}
			}
		}
		return len(pids) == count
	})
	return pids
}

// isTool is false for a zombie, which has no command line.
func isTool(pid string) bool { return strings.HasPrefix(read("/proc/"+pid+"/cmdline"), "iperf3") }

func awaitGone(t *testing.T, pids []string) {
	for _, pid := range pids {
		eventually(t, func() bool { return !isTool(pid) })
	}
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 20*time.Millisecond)
}

func output(command *exec.Cmd) (stdout, stderr string, err error) {
	var said bytes.Buffer
	command.Stderr = &said
	printed, err := command.Output()
	return string(printed), said.String(), err
}
