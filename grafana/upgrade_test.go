package grafana

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUpgradeKeepsEditedDashboards(t *testing.T) {
	folder := t.TempDir()
	upgrade := func(ships map[string]string) []string {
		kept, err := upgradeDashboards(folder, ships)
		require.NoError(t, err)
		return kept
	}
	old := map[string]string{"plain": "1", "edited": "1", "removed": "1", "retired": "1"}
	assert.Empty(t, upgrade(old))
	require.NoError(t, writeFile(filepath.Join(folder, "edited"), "mine"))
	require.NoError(t, writeFile(filepath.Join(folder, "own"), "mine"))
	assert.Empty(t, upgrade(old), "there is no newer version to tell of")

	require.NoError(t, os.Remove(filepath.Join(folder, "removed")))
	for range 2 {
		assert.Equal(t, []string{"edited"}, upgrade(map[string]string{"plain": "2", "edited": "2", "removed": "1", "new": "2"}))
	}
	for name, wanted := range map[string]string{"plain": "2", "edited": "mine", "own": "mine", "removed": "1", "new": "2", "retired": ""} {
		content, _ := os.ReadFile(filepath.Join(folder, name))
		assert.Equal(t, wanted, string(content), name)
	}
}
