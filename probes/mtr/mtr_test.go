package mtr_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/probes/mtr"
)

const quotedNumbers = `$ mtr --json -b -f 2 dtn.example.org
{"report": {"mtr": {"dst": "dtn.example.org", "tos": "0x0"}, "hubs": [
  {"count": "2", "host": "???", "Loss%": 100.0, "Avg": 0},
  {"count": "3", "host": "dtn.example.org (192.0.2.7)", "Loss%": 10.0, "Avg": 41.5}]}}
`

func sample(t testing.TB, name string) []byte {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return text
}

func TestNoLossAtTheLastHopIsNotArrival(t *testing.T) {
	reports, err := mtr.Parse(append(sample(t, "mtr-0.95-host-unreachable.out"), sample(t, "mtr-0.95-loopback.out")...))
	require.NoError(t, err)
	assert.Equal(t, []mtr.Report{
		{Target: "192.0.2.9", Hops: row.Hops{{Addresses: []string{"192.0.2.1"}, RTTMs: 2751}}, Reached: new(false)},
		{Target: "127.0.0.1", Hops: row.Hops{{Addresses: []string{"127.0.0.1"}, RTTMs: 0.066}}, Reached: new(true)},
	}, reports)
}

func TestQuotedNumbersSilentHopsAndNames(t *testing.T) {
	reports, err := mtr.Parse([]byte(quotedNumbers))
	require.NoError(t, err)
	assert.Equal(t, []mtr.Report{{
		Target: "dtn.example.org", Reached: new(true),
		Hops: row.Hops{{LossPct: 100}, {LossPct: 100}, {Addresses: []string{"192.0.2.7"}, RTTMs: 41.5, LossPct: 10}},
	}}, reports)

	_, err = mtr.Parse([]byte(quotedNumbers[:150]))
	assert.EqualError(t, err, "mtr's JSON is cut short")
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(quotedNumbers))
	f.Add(sample(f, "mtr-0.95-loopback.out"))
	f.Fuzz(func(t *testing.T, text []byte) {
		reports, _ := mtr.Parse(text)
		for _, report := range reports {
			require.LessOrEqual(t, len(report.Hops), 255)
		}
	})
}
