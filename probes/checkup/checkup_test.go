package checkup

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestDelayIsNeverTakenForSkew(t *testing.T) {
	asked := time.Unix(100, 0)
	for far, wanted := range map[int64]time.Duration{100: 0, 101: 0, 102: 0, 105: 3 * time.Second, 96: -4 * time.Second} {
		assert.Equal(t, wanted, Skew(asked, time.Unix(far, 0), asked.Add(2*time.Second)), far)
	}
}
