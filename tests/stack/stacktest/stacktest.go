// Package stacktest runs the real longhaul command in a folder of its own, on host a of a lab.
package stacktest

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/stack"
	"longhaul/internal/stack/status"
	"longhaul/tests/lab"
)

// Site is a folder for a stack. Whatever runs there ends with the test.
type Site struct {
	Lab  *lab.Test
	Home home.Home
	// Environment is added to that of each command.
	Environment []string

	t         testing.TB
	farFolder string
	host      string
	// launcher, if set, is run in place of the plain binary.
	launcher []string
}

// New has no site file yet. A failed test prints the logs.
func New(t testing.TB, scenario lab.Scenario) *Site {
	t.Helper()
	s := &Site{Home: home.In(t.TempDir()), farFolder: t.TempDir(), Lab: lab.Start(t, scenario), t: t, host: "a"}
	s.logOnFailure()
	return s
}

func (s *Site) logOnFailure() {
	t := s.t
	t.Cleanup(func() {
		for _, name := range []string{stack.Supervisor, "telegraf", "hub"} {
			if log, err := os.ReadFile(stack.LogFile(s.Home, name)); err == nil && t.Failed() {
				t.Logf("%s on %s ends:\n%s", name, s.host, log[max(0, len(log)-3000):])
			}
		}
	})
}

// Write replaces the site file.
func (s *Site) Write(siteFile string) {
	require.NoError(s.t, home.Write(s.Home.SiteFile, []byte(siteFile)))
}

// Try gives all that a command printed, and its failure.
func (s *Site) Try(args ...string) (string, error) {
	said, err := s.command(args).CombinedOutput()
	return string(said), err
}

func (s *Site) command(args []string) *exec.Cmd {
	launcher := s.launcher
	if launcher == nil {
		launcher = []string{lab.Longhaul(s.t)}
	}
	command := s.Lab.Command(s.t.Context(), s.host, launcher[0], slices.Concat(launcher[1:], args, []string{"--site", s.Home.SiteFile})...)
	command.Env = append(os.Environ(), s.Environment...)
	return command
}

// Run is Try for a command that must succeed.
func (s *Site) Run(args ...string) string {
	s.t.Helper()
	said, err := s.Try(args...)
	require.NoError(s.t, err, "longhaul %v:\n%s", args, said)
	return said
}

// Supervise runs only some services, until stop is called or the test ends.
func (s *Site) Supervise(services ...string) (stop func()) {
	s.t.Helper()
	command := s.Lab.Command(s.t.Context(), "a", lab.Longhaul(s.t), append([]string{"supervise", "--site", s.Home.SiteFile}, services...)...)
	command.Stderr = s.t.Output()
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	require.NoError(s.t, command.Start())
	stop = func() {
		_ = command.Cancel()
		_ = command.Wait()
	}
	s.t.Cleanup(stop)
	return stop
}

// Status is the answer of `status --json`.
func (s *Site) Status() (answer status.Status) {
	s.t.Helper()
	require.NoError(s.t, json.Unmarshal([]byte(s.Run("status", "--json")), &answer))
	return answer
}

// Query gives each row of an answer by its column names. While the store is away there are none.
func (s *Site) Query(query string) (rows []map[string]string) {
	said, err := s.Try("query", query)
	lines, _ := csv.NewReader(strings.NewReader(said)).ReadAll()
	if err != nil || len(lines) == 0 {
		return nil
	}
	for _, line := range lines[1:] {
		cells := map[string]string{}
		for i, name := range lines[0] {
			cells[name] = line[i]
		}
		rows = append(rows, cells)
	}
	return rows
}

// Await asks until the assertions hold.
func (s *Site) Await(check func(c *assert.CollectT)) {
	s.t.Helper()
	require.EventuallyWithT(s.t, check, 90*time.Second, 400*time.Millisecond)
}

// AwaitRows gives the rows of a query once there are enough.
func (s *Site) AwaitRows(enough int, query string) (rows []map[string]string) {
	s.t.Helper()
	s.Await(func(c *assert.CollectT) {
		rows = s.Query(query)
		assert.GreaterOrEqual(c, len(rows), enough, query)
	})
	return rows
}
