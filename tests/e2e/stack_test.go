// Package e2e tests whole stacks, started as a user starts them, on lab networks.
package e2e

import (
	"context"
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/stack"
	"longhaul/tests/lab"
)

// site is a stack on the lab's host a, with a bare agent on b.
type site struct {
	*lab.Test
	t    *testing.T
	home home.Home
}

// up fills in $A and $B, the hosts' addresses.
func up(t *testing.T, l *lab.Test, siteFile string) site {
	s, far := site{Test: l, t: t, home: home.In(t.TempDir())}, home.In(t.TempDir())
	text := []byte(strings.NewReplacer("$A", l.IPv4("a"), "$B", l.IPv4("b")).Replace(siteFile))
	require.NoError(t, home.Write(s.home.SiteFile, text))
	require.NoError(t, home.Write(far.SiteFile, text))
	l.Serve("b", 8471, lab.Longhaul(t), "agent", "--site", far.SiteFile)
	t.Cleanup(func() {
		for _, service := range []string{"hub", "telegraf", "nodered"} {
			if log, _ := os.ReadFile(stack.LogFile(s.home, service)); t.Failed() {
				t.Logf("%s:\n%s", service, log)
			}
		}
		require.NoError(t, l.Command(context.Background(), "a", lab.Longhaul(t), "down", "--site", s.home.SiteFile).Run())
	})
	s.longhaul("up")
	return s
}

func (s site) longhaul(args ...string) string {
	s.t.Helper()
	return s.Run("a", lab.Longhaul(s.t), append(args, "--site", s.home.SiteFile)...)
}

type record map[string]string

func (r record) number(t *testing.T, column string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(r[column], 64)
	require.NoError(t, err, "%s of %v", column, r)
	return value
}

func (s site) query(statement string) (records []record) {
	s.t.Helper()
	lines, err := csv.NewReader(strings.NewReader(s.longhaul("query", statement))).ReadAll()
	require.NoError(s.t, err)
	for i := 1; i < len(lines); i++ {
		r := record{}
		for column, name := range lines[0] {
			r[name] = lines[i][column]
		}
		records = append(records, r)
	}
	return records
}

// await gives the rows of a statement once there are enough.
func (s site) await(enough int, statement string) []record {
	s.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(time.Second) {
		records := s.query(statement)
		if len(records) >= enough {
			return records
		}
		require.True(s.t, time.Now().Before(deadline), "%d of %d rows: %s", len(records), enough, statement)
	}
}

// fromNow is a condition for the rows of attempts that begin after this call.
func fromNow() string { return " AND time > " + strconv.FormatInt(time.Now().UnixNano(), 10) }
