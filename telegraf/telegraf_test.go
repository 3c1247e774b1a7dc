package telegraf

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/probes/peer/peertest"
)

// stanzas gives the name and the text of each plugin in the files.
func stanzas(t *testing.T) (all [][2]string) {
	names, err := fs.Glob(files, "conf.d/*.conf")
	require.NoError(t, err)
	text := uplinksTemplate
	for _, name := range append(names, "telegraf.conf") {
		content, err := files.ReadFile(name)
		require.NoError(t, err)
		text += "\n" + string(content)
	}
	for _, stanza := range strings.Split(text, "\n[[")[1:] {
		plugin, body, _ := strings.Cut(stanza, "]]")
		all = append(all, [2]string{plugin, body})
	}
	return all
}

func TestStanzasAvoidTelegrafsDefaults(t *testing.T) {
	for _, stanza := range stanzas(t) {
		plugin, body := stanza[0], stanza[1]
		assert.Contains(t, Plugins(), plugin, "our build of Telegraf would lack it")
		if strings.HasPrefix(plugin, "inputs.exec") {
			assert.Contains(t, body, `precision = "1ns"`)
			assert.Contains(t, body, `influx_parser_type = "upstream"`)
		}
		if plugin == "inputs.exec" {
			assert.Contains(t, body, "timeout = ")
		}
	}
}

func TestUplinksAreSwitchedOnAndOff(t *testing.T) {
	const nodes = "nodes: {a: {address: 127.0.0.1}}\n"
	on, off := peertest.Station(t, nodes+"uplinks: {wan: {flows: {port: 2055}}}"), peertest.Station(t, nodes+"uplinks: {wan: {capacity: 1G}}")
	stanzas := filepath.Join(Folder(on.Home), "conf.d", "uplinks.conf")
	require.NoError(t, Install(on.Home, on.Site))
	assert.FileExists(t, stanzas)
	require.NoError(t, Install(on.Home, off.Site))
	assert.NoFileExists(t, stanzas)
}

func TestHostCountersAreAsDeclared(t *testing.T) {
	declared, kept := map[string][]string{}, map[string][]string{}
	for _, table := range row.HostCounters() {
		for _, column := range table.Columns() {
			if column.Type != row.Tag {
				declared[table.Name] = append(declared[table.Name], column.Name)
			}
		}
	}
	trimmed := regexp.MustCompile(`(?s)name_override = "(\w+)".*fieldinclude = \["(.*?)"\]`)
	for _, stanza := range stanzas(t) {
		if found := trimmed.FindStringSubmatch(stanza[1]); found != nil {
			kept[found[1]] = strings.Split(found[2], `", "`)
		}
	}
	assert.Equal(t, declared, kept)
}
