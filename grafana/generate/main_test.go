package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grafana/grafana-foundation-sdk/go/cog/plugins"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFilesAreWhatTheCatalogueGives(t *testing.T) {
	stored, err := os.ReadDir("../dashboards")
	require.NoError(t, err)
	wanted := files()
	assert.Len(t, stored, len(wanted))
	for name, content := range wanted {
		have, _ := os.ReadFile(filepath.Join("../dashboards", name))
		assert.True(t, string(have) == string(content), "%s is out of date; run make generate", name)
	}
}

// strictly gives text, since the SDK returns an error with none for a valid dashboard.
func strictly(content []byte) string {
	//nolint:staticcheck // the classic model is the one that both Grafana 12 and 13 load
	if err := new(dashboard.Dashboard).UnmarshalJSONStrict(content); err != nil {
		return err.Error()
	}
	return ""
}

func TestGrafanasOwnTypesAcceptEveryKey(t *testing.T) {
	plugins.RegisterDefaultPlugins()
	for name, content := range files() {
		assert.Empty(t, strictly(content), name)
	}
	misspelt := strings.Replace(string(files()["path.json"]), `"showLegend"`, `"showLegends"`, 1)
	assert.Contains(t, strictly([]byte(misspelt)), "showLegends", "the check must reach into a panel's options")
}
