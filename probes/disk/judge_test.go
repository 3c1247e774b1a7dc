package disk

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

func TestTheSlowestPartIsNamedOnlyWhenItExplainsTheRate(t *testing.T) {
	const network, source, destination = row.BottleneckNetwork, row.BottleneckSourceDisk, row.BottleneckDestinationDisk
	for _, c := range []struct {
		rates      [5]float64 // read, memory, write, disk to disk, scp; 0 failed
		plain, scp row.Bottleneck
	}{
		{[5]float64{900, 100, 500, 95, 90}, network, network},
		{[5]float64{100, 900, 500, 95, 90}, source, source},
		{[5]float64{900, 500, 100, 95, 30}, destination, row.BottleneckApplication},
		{[5]float64{900, 900, 900, 300, 290}, row.BottleneckUnknown, row.BottleneckUnknown},
		{[5]float64{900, 900, 100, 300, 0}, row.BottleneckUnknown, ""},
		{[5]float64{900, 0, 900, 300, 100}, row.BottleneckUnknown, row.BottleneckApplication},
	} {
		var stages []row.Transfer
		for i, stage := range []row.Stage{row.StageRead, row.StageMemory, row.StageWrite, row.StageDiskToDisk, row.StageSCP} {
			stages = append(stages, row.Transfer{Stage: stage})
			if c.rates[i] > 0 {
				stages[i].BPS = new(c.rates[i] * 1e6)
			}
		}
		judged := Judge(stages)
		assert.Equal(t, []row.Bottleneck{c.plain, c.scp}, []row.Bottleneck{judged[3].Bottleneck, judged[4].Bottleneck}, c.rates)
		assert.Contains(t, phrase.Voice{Language: phrase.Spanish, Zone: time.UTC}.Repeat(judged[3].Sentence), "mueve un archivo")
	}
}

func TestTheRampUpDoesNotCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seconds, perSecond := rapid.IntRange(3, 60).Draw(t, "seconds"), rapid.Int64Range(1, 1e10).Draw(t, "bytes a second")
		marks, rampUp := progress{{}}, rapid.IntRange(0, seconds/3).Draw(t, "ramp-up")
		for second := 1; second <= seconds; second++ {
			marks = append(marks, mark{at: time.Time{}.Add(time.Duration(second) * time.Second), bytes: int64(max(second-rampUp, 0)) * perSecond})
		}
		measured, err := marks.steady()
		require.NoError(t, err)
		assert.InEpsilon(t, 8*perSecond, float64(measured.Rate), 1e-9)
	})
}

func TestFioReports(t *testing.T) {
	printed, err := os.ReadFile("testdata/fio-3.33-write.json")
	require.NoError(t, err)
	measured, err := parseFio(append([]byte("note: a line before the report\n"), printed...), row.DiskWrite)
	require.NoError(t, err)
	assert.Equal(t, speed{Rate: 8 * 99864380, IOPS: 95.238095}, measured)
	_, err = parseFio(printed, row.DiskRead)
	assert.ErrorContains(t, err, "could not read")
	_, err = parseFio(printed[:len(printed)/2], row.DiskWrite)
	assert.ErrorContains(t, err, "no report")
}
