package mtu

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheSearchFindsEveryMTUWithFewFailures(t *testing.T) {
	for mtu := smallest; mtu <= 9216; mtu++ {
		failures := 0
		found, err := search(func(size int) (bool, error) {
			if size > mtu {
				failures++
			}
			return size <= mtu, nil
		}, smallest, 9216)
		require.NoError(t, err)
		require.Equal(t, mtu, found)
		require.LessOrEqual(t, failures, 15, mtu)
	}
}
