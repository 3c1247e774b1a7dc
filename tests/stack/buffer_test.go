package stack_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/stack"
	"longhaul/telegraf"
	"longhaul/telegraf/buffer"
	"longhaul/tests/stack/stacktest"
)

// emitOnce has the next Telegraf gather numbered rows, and one that InfluxDB refuses for its type.
func emitOnce(t *testing.T, s *stacktest.Site, count int) (withdraw func()) {
	var lines strings.Builder
	for n := range count {
		fmt.Fprintf(&lines, "numbered n=%di %d\n", n, 1_700_000_000_000_000_000+n)
	}
	lines.WriteString("numbered n=\"text\" 1700000001000000000\n")
	rows, stanza := s.Home.Path("numbered.lp"), filepath.Join(telegraf.OwnFolder(s.Home), "numbered.conf")
	require.NoError(t, home.Write(rows, []byte(lines.String())))
	require.NoError(t, home.Write(stanza, fmt.Appendf(nil, "[[inputs.exec]]\ncommands = [\"cat %s\"]\nprecision = \"1ns\"\ndata_format = \"influx\"\n", rows)))
	return func() { require.NoError(t, os.Remove(stanza)) }
}

// records reads the buffer's one file.
func records(t require.TestingT, s *stacktest.Site) (file string, all [][]byte) {
	files, _ := filepath.Glob(filepath.Join(telegraf.BufferFolder(s.Home), "*", "*"))
	require.Len(t, files, 1)
	content, err := os.ReadFile(files[0])
	require.NoError(t, err)
	for len(content) > 0 {
		length, header := binary.Uvarint(content)
		end := min(header+int(length), len(content))
		all, content = append(all, content[:end]), content[end:]
	}
	return files[0], all
}

// The backlog is built with the hub away. It is then capped, torn in two places,
// and stranded by a new port and password. Only what was cut may be missing.
func TestBacklogOutlivesItsTroubles(t *testing.T) {
	s := newSite(t)
	const siteFile = "nodes: {a: {address: 127.0.0.1}}\n"
	s.Write(siteFile)
	s.Run("init")
	withdraw, stop := emitOnce(t, s, 100), s.Supervise("telegraf")
	isNumbered := func(record []byte) bool { return bytes.Contains(record, []byte("numbered")) }
	var file string
	var numbered [][]byte
	s.Await(func(c *assert.CollectT) {
		file, numbered = records(c, s)
		numbered = slices.DeleteFunc(numbered, func(record []byte) bool { return !isNumbered(record) })
		assert.Len(c, numbered, 101)
	})
	stop()
	withdraw()

	// Telegraf starts a second file only at 20 MB, so rows 0 to 29 are made the first.
	numbered[50] = numbered[50][:200]
	newer := append(bytes.Join(numbered[30:], nil), numbered[0][:100]...)
	require.NoError(t, os.WriteFile(file, bytes.Join(numbered[:30], nil), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(file), fmt.Sprintf("%020d", 31)), newer, 0o600))
	require.NoError(t, os.Truncate(file, int64(buffer.Cap))) // a hole, which takes no room
	backlog := stack.Stack{Home: s.Home}.Buffer()
	require.True(t, backlog.Overfull(buffer.Cap))

	s.Write(siteFile + "services: {hub: {port: 9470}}\n")
	require.NoError(t, home.Write(s.Home.SecretFile(home.NodeToken), []byte("another")))
	s.Supervise("influxdb", "hub", "telegraf")
	var wanted []string
	for n := 30; n < 100; n++ {
		if n != 50 {
			wanted = append(wanted, strconv.Itoa(n))
		}
	}
	s.Await(func(c *assert.CollectT) {
		var stored []string
		for _, cells := range s.Query("SELECT n FROM numbered") {
			stored = append(stored, cells["n"])
		}
		assert.Equal(c, wanted, stored)
		assert.Zero(c, backlog.Size(), "the refused row must not block the queue")
	})
	told := s.AwaitRows(1, "SELECT summary FROM event WHERE trouble = 'buffer_full'")
	assert.Contains(t, told[0]["summary"], "1 GiB of its oldest rows are lost")
}
