package stack

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALogStaysBoundedUnderItsWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hub.log")
	log, err := openLog(path)
	require.NoError(t, err)
	defer log.Close()
	for _, line := range []string{"first\n", "second\n", "third\n"} {
		_, err := log.WriteString(line)
		require.NoError(t, err)
		boundLog(path, 10)
	}
	for file, wanted := range map[string]string{path: "third\n", path + ".1": "st\nsecond\n"} {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, wanted, string(content))
	}
}
