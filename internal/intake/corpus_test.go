package intake_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
)

// corpus lists other people's saved output, which lies outside the project.
func corpus(t *testing.T, pattern string) []string {
	files, err := filepath.Glob(filepath.Join("../../../shared/corpus", pattern))
	require.NoError(t, err)
	if len(files) == 0 {
		t.Skip("there is no corpus beside the checkout")
	}
	return files
}

// beside reads the other parser's result that lies beside a file.
func beside(t *testing.T, path string, into any) {
	text, err := os.ReadFile(strings.TrimSuffix(path, ".out") + ".json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, into))
}

func TestCorpusPingsAgreeWithAnotherParser(t *testing.T) {
	for _, file := range read(t, origin, corpus(t, "ping/*.out")...) {
		var want struct {
			Sent       int `json:"packets_transmitted"`
			Received   int `json:"packets_received"`
			Duplicates int
			Loss       float64  `json:"packet_loss_percent"`
			Min        *float64 `json:"round_trip_ms_min"`
			Max        *float64 `json:"round_trip_ms_max"`
		}
		beside(t, file.Path, &want)
		require.NoError(t, file.Err, file.Path)
		require.Len(t, file.Rows, 1, file.Path)
		got := file.Rows[0].(row.Latency)
		assert.Equal(t, []any{want.Sent, want.Received, want.Duplicates, want.Loss, want.Min},
			[]any{*got.Sent, *got.Received, *got.Duplicates, *got.LossPct, got.RTTMinMs}, file.Path)
		assert.Equal(t, strings.Contains(file.Path, "ping6"), got.Family == row.IPv6, file.Path)
		if want.Duplicates == 0 {
			assert.Equal(t, want.Max, got.RTTMaxMs, file.Path)
		}
	}
}

func TestCorpusTracesAgreeWithAnotherParser(t *testing.T) {
	for _, file := range read(t, origin, corpus(t, "traceroute/*.out")...) {
		var want struct {
			Hops []struct {
				Hop    int
				Probes []struct{ IP string }
			}
		}
		beside(t, file.Path, &want)
		require.NoError(t, file.Err, file.Path)
		got := file.Rows[0].(row.Route)
		require.Equal(t, want.Hops[len(want.Hops)-1].Hop, *got.Hops, file.Path)
		for _, hop := range want.Hops {
			for _, probe := range hop.Probes {
				if probe.IP != "" {
					assert.Contains(t, got.HopList[hop.Hop-1].Addresses, probe.IP, file.Path)
				}
			}
		}
	}
}

func TestEveryOtherCorpusFileImports(t *testing.T) {
	for _, pattern := range []string{"iperf3/*", "mtr/*", "own/*.json*", "own/*.out"} {
		for _, file := range read(t, origin, corpus(t, pattern)...) {
			assert.NoError(t, file.Err, file.Path)
			assert.NotEmpty(t, file.Rows, file.Path)
		}
	}
}
