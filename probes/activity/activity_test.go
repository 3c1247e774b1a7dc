package activity

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
)

func TestARunningTestOverlapsNowAndEndsByItselfIfKilled(t *testing.T) {
	h, before := home.In(t.TempDir()), time.Now()
	end := Begin(h, "near")
	now := time.Now()
	running := Of(h, "near")
	assert.True(t, running.Overlap(now, now))
	assert.False(t, running.Overlap(before.Add(-time.Minute), before.Add(-time.Second)))
	assert.False(t, running.Overlap(time.Now().Add(lead+time.Second), now.Add(time.Hour)), "what a killed test leaves")
	assert.False(t, Of(h, "far").Overlap(before, now))
	end()
	assert.True(t, Of(h, "near").Overlap(before, now))
	assert.False(t, Of(h, "near").Overlap(time.Now().Add(time.Second), now.Add(time.Hour)))
}

func TestOldTestsAreForgotten(t *testing.T) {
	h := home.In(t.TempDir())
	old := h.Node("activity", "near", "1")
	require.NoError(t, home.Write(old, nil))
	require.NoError(t, os.Chtimes(old, time.Time{}, time.Now().Add(-2*kept)))
	Begin(h, "near")()
	assert.Len(t, Of(h, "near"), 1)
}
