package iperf3_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/unit"
	"longhaul/probes/iperf3"
)

var update = flag.Bool("update", false, "rewrite testdata/expected")

// cases are captures, but for those named edited-, which are made from captures.
func cases(t testing.TB) map[string][]byte {
	paths, err := filepath.Glob("testdata/*.*")
	require.NoError(t, err)
	texts := map[string][]byte{}
	for _, path := range paths {
		texts[filepath.Base(path)], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	return texts
}

func parse(t *testing.T, path string) []iperf3.Run {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.True(t, iperf3.Recognise(text))
	runs, err := iperf3.Parse(text)
	require.NoError(t, err)
	return runs
}

func TestGoldenCases(t *testing.T) {
	for name, text := range cases(t) {
		runs, err := iperf3.Parse(text)
		var got strings.Builder
		for _, run := range runs {
			require.NoError(t, json.NewEncoder(&got).Encode(run))
		}
		if err != nil {
			got.WriteString("error: " + err.Error() + "\n")
		}
		path := "testdata/expected/" + name + ".out"
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(got.String()), 0o600))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got.String(), name)
	}
}

func TestFailedRunsHaveAStatusAndNoRate(t *testing.T) {
	for name, want := range map[string][]row.Status{
		"3.12-err-busy.json":              {row.Busy},
		"3.12-err-refused.json":           {row.Refused},
		"3.12-err-sigterm.json":           {row.Interrupted},
		"3.12-err-window-too-big.json":    {row.WindowTooLarge},
		"3.21-err-busy-json-stream.jsonl": {row.Busy},
		"3.21-err-refused.json":           {row.Refused},
		"3.21-err-server-terminated.json": {row.Interrupted},
		"3.9-err-busy.json":               {row.ToolFailed},
		"edited-session.txt":              {row.Busy, row.OK, row.Refused},
		"edited-streams.txt":              {row.Interrupted, row.OK, row.Busy},
	} {
		var got []row.Status
		for _, run := range parse(t, "testdata/"+name) {
			got = append(got, run.Status)
			assert.Equal(t, run.OK(), len(run.Transfers) > 0, name)
		}
		assert.Equal(t, want, got, name)
	}
}

func TestUDPRateIsTheReceivers(t *testing.T) {
	for _, name := range []string{"3.9-udp-lossy.json", "3.21-udp-lossy.json"} {
		transfer := parse(t, "testdata/"+name)[0].Transfers[0]
		assert.InEpsilon(t, 20e6, float64(*transfer.Sent), 0.01, name)
		assert.InEpsilon(t, 5e6, float64(*transfer.Received), 0.02, name)
		assert.InDelta(t, 74.8, *transfer.LossPct, 0.1, name)
	}
}

func TestUDPOfUnknownLossHasNoReceivedRate(t *testing.T) {
	transfer := parse(t, "testdata/edited-nan.txt")[0].Transfers[0]
	assert.Nil(t, transfer.Received)
	assert.Nil(t, transfer.LossPct)
	assert.NotNil(t, transfer.Sent)
}

func TestDuplicateKeysKeepBothDirectionsApart(t *testing.T) {
	text := string(cases(t)["3.9-tcp-bidir.json"])
	last := strings.LastIndex(text, "10264975.76867936")
	runs, err := iperf3.Parse([]byte(text[:last] + strings.Replace(text[last:], "10264975.76867936", "7e6", 1)))
	require.NoError(t, err)
	out, back := runs[0].Transfers[0], runs[0].Transfers[1]
	assert.Equal(t, []bool{true, false}, []bool{out.Outbound, back.Outbound})
	assert.Equal(t, []unit.Rate{10264975.76867936, 7e6}, []unit.Rate{*out.Received, *back.Received})
}

func TestClientAndServerAgreeOnTheDirection(t *testing.T) {
	for _, name := range []string{"3.12-tcp-reverse-omit", "3.12-udp-reverse"} {
		client, server := parse(t, "testdata/"+name+".json")[0].Transfers[0], parse(t, "testdata/"+name+"-server.json")[0].Transfers[0]
		assert.False(t, client.Outbound, name)
		assert.True(t, server.Outbound, name)
		assert.Nil(t, server.Received, name)
		assert.InEpsilon(t, float64(*client.Received), float64(*server.Sent), 0.02, name)
	}
}

func TestOtherTextIsNoRun(t *testing.T) {
	for _, text := range []string{"", "[  5]   0.00-10.00  sec  1.10 GBytes   941 Mbits/sec", `{"report": {"start": 1}}`, `{"event": "login"}`} {
		_, err := iperf3.Parse([]byte(text))
		assert.ErrorIs(t, err, iperf3.ErrNoRun, text)
		assert.False(t, iperf3.Recognise([]byte(text)), text)
	}
}

func TestOtherPeoplesFiles(t *testing.T) {
	const corpus = "../../../shared/corpus/iperf3"
	paths, _ := filepath.Glob(corpus + "/*.json")
	if len(paths) == 0 {
		t.Skip("the corpus of other people's files is not beside the checkout")
	}
	// A count of -1 stands for one that the file does not have.
	want := map[string][3]float64{
		"3.0.11-tcp": {1498663888, 9.34268e8, 0}, "3.0.7-tcp": {1436254758, 154521000, 81}, "3.0.7-udp": {1443491303, 1.98045e7, -1},
		"3.1.3-tcp-go-iperf": {1614709694, 1.32839e10, -1}, "3.1.3-tcp-pscheduler1": {1471318787, 388736097.120548, 159},
		"3.1.3-udp-pscheduler2": {1471322915, 1048481.633493, -1}, "3.1.6-tcp-pscheduler3": {1487013256, 88565098.888017, 686},
		"3.1.6-tcp-pscheduler4": {1487014141, 25489247.640428, 281}, "3.20-tcp-perfsonar-client": {1785132133, 939753602.196996, 7},
		"3.20-tcp-perfsonar-server": {1785132133, 939753602.196996, -1}, "3.6-tcp-parallel-dupkeys": {1550506570, 17535714055.219631, 2},
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".json")
		run := parse(t, path)[0]
		require.Len(t, run.Transfers, 1, name)
		transfer, resent := run.Transfers[0], -1.0
		if transfer.Retransmits != nil {
			resent = float64(*transfer.Retransmits)
		}
		assert.Equal(t, want[name], [3]float64{float64(run.Time.Unix()), float64(*transfer.Received), resent}, name)
		assert.Contains(t, name, run.Version+"-"+run.Protocol)
		assert.Equal(t, !strings.HasSuffix(name, "server"), transfer.Outbound, name)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range cases(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		runs, err := iperf3.Parse(text)
		require.True(t, err != nil || len(runs) > 0)
		for _, run := range runs {
			require.Equal(t, run.OK(), len(run.Transfers) == len(run.Outbound()))
			_, err := json.Marshal(run)
			require.NoError(t, err, "a value is NaN or infinite")
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := cases(b)["3.21-tcp-bidir.json"]
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := iperf3.Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}
