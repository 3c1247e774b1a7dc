package pingtext_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/probes/pingtext"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the expected runs")

func cases(t testing.TB) map[string][]byte {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	texts := map[string][]byte{}
	for _, file := range files {
		texts[file], err = os.ReadFile(file)
		require.NoError(t, err)
	}
	return texts
}

func TestCases(t *testing.T) {
	for file, text := range cases(t) {
		runs, err := pingtext.Parse(text)
		require.NoError(t, err, file)
		var got strings.Builder
		for _, run := range runs {
			require.NoError(t, json.NewEncoder(&got).Encode(run))
		}
		expected := strings.TrimSuffix(file, ".txt") + ".jsonl"
		if *rewrite {
			require.NoError(t, os.WriteFile(expected, []byte(got.String()), 0o644))
		}
		want, err := os.ReadFile(expected)
		require.NoError(t, err)
		assert.Equal(t, string(want), got.String(), file)
	}
}

func TestWrappedSequenceNumbersAreNotDuplicates(t *testing.T) {
	var text strings.Builder
	for i := 65_000; i < 140_000; i += 100 {
		fmt.Fprintf(&text, "64 bytes from 192.0.2.7: icmp_seq=%d ttl=52 time=1 ms\n", i%65536)
	}
	runs, err := pingtext.Parse([]byte(text.String()))
	require.NoError(t, err)
	assert.Equal(t, []int{74_901, 750, 0}, []int{runs[0].Sent, runs[0].Received, runs[0].Duplicates})
}

func FuzzParse(f *testing.F) {
	for _, text := range cases(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		runs, _ := pingtext.Parse(text)
		for _, run := range runs {
			require.Positive(t, run.Sent)
			require.LessOrEqual(t, run.Received, run.Sent)
		}
	})
}
