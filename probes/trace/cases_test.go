package trace

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
)

func read(t testing.TB, file string) []byte {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return text
}

// A case is NAME.txt, and NAME.want with a line a trace: status, reached and hop list.
func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	require.NotEmpty(t, files)
	for _, file := range files {
		traces, err := Parse(read(t, file))
		require.NoError(t, err, file)
		var got strings.Builder
		for _, trace := range traces {
			route := trace.Route(row.Attempt{})
			hops, _ := route.HopList.MarshalText()
			fmt.Fprintln(&got, route.Status, *route.Reached, string(hops))
		}
		assert.Equal(t, string(read(t, strings.TrimSuffix(file, "txt")+"want")), got.String(), file)
	}
}

func TestTheCorpusReadsAsAnotherParserReadsIt(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/corpus/traceroute/*.out")
	if len(files) == 0 {
		t.Skip("the corpus is absent")
	}
	for _, file := range files {
		var want struct {
			Hops []struct {
				Probes []struct {
					IP  string
					RTT float64
				}
			}
		}
		require.NoError(t, json.Unmarshal(read(t, strings.TrimSuffix(file, "out")+"json"), &want))
		traces, err := Parse(read(t, file))
		require.NoError(t, err, file)
		require.Len(t, traces[0].Answers, len(want.Hops), file)
		for i, hop := range want.Hops {
			got := slices.DeleteFunc(traces[0].Answers[i], func(a Answer) bool { return !a.From.IsValid() })
			require.Len(t, got, len(hop.Probes), file)
			for j, probe := range hop.Probes {
				assert.InDelta(t, probe.RTT, got[j].RTTMs, 0, file)
				assert.Contains(t, []string{got[j].From.String(), ""}, probe.IP, file)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		f.Add(read(f, file))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		traces, _ := Parse(text)
		for _, trace := range traces {
			route := trace.Route(row.Attempt{})
			stored, _ := route.HopList.MarshalText()
			var again row.Hops
			require.NoError(t, again.UnmarshalText(stored))
			require.Len(t, again, *route.Hops)
		}
	})
}
