package lab

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Test is a lab that lasts as long as a test, and fails it when something goes wrong.
type Test struct {
	*Lab
	t testing.TB
}

// Start builds a scenario for a test.
func Start(t testing.TB, scenario Scenario) *Test {
	t.Helper()
	l, err := Build(scenario)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, l.Close()) })
	return &Test{Lab: l, t: t}
}

// StartFile builds scenarios/NAME.yml for a test.
func StartFile(t testing.TB, name string) *Test {
	t.Helper()
	scenario, err := Load(name)
	require.NoError(t, err)
	return Start(t, scenario)
}

// Longhaul is Binary, for a test.
func Longhaul(t testing.TB) string {
	t.Helper()
	path, err := Binary()
	require.NoError(t, err)
	return path
}

// Run gives the standard output of a program in a host, which must succeed.
func (l *Test) Run(host, program string, args ...string) string {
	l.t.Helper()
	var complaints bytes.Buffer
	command := l.Command(l.t.Context(), host, program, args...)
	command.Stderr = &complaints
	output, err := command.Output()
	require.NoError(l.t, err, "%s %v on %s:\n%s%s", program, args, host, output, &complaints)
	return string(output)
}

// Serve starts a program in a host for the rest of the test, and waits until it listens on a TCP port.
func (l *Test) Serve(host string, port int, program string, args ...string) {
	l.t.Helper()
	server := l.Command(l.t.Context(), host, program, args...)
	require.NoError(l.t, server.Start())
	l.t.Cleanup(func() { _ = server.Wait() })
	require.Eventually(l.t, func() bool { return l.listens(host, port) }, time.Minute, 10*time.Millisecond, "%s does not listen on %s", program, host)
}

// listens reads the kernel's table, since connecting would use up a one-shot server.
func (l *Test) listens(host string, port int) (found bool) {
	_ = l.Do(host, func() error {
		for name, zeros := range map[string]int{"tcp": 8, "tcp6": 32} {
			table, _ := os.ReadFile("/proc/thread-self/net/" + name)
			found = found || bytes.Contains(table, fmt.Appendf(nil, ":%04X %s:0000 0A", port, strings.Repeat("0", zeros)))
		}
		return nil
	})
	return found
}
