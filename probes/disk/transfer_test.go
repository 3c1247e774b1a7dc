package disk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/unit"
	"longhaul/probes/disk"
	"longhaul/probes/disk/disktest"
	"longhaul/probes/peer/peertest"
	"longhaul/tests/lab"
)

const brief = "size: 16M, duration: 1s"

func filesIn(folders ...string) (files []os.DirEntry) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		files = append(files, entries...)
	}
	return files
}

func TestOnASlowLinkEveryTransferRunsAtItsRate(t *testing.T) {
	t.Parallel()
	for _, ends := range [][2]string{{"a", "b"}, {"b", "a"}} {
		t.Run("from "+ends[0], func(t *testing.T) {
			t.Parallel()
			pair := disktest.Start(t, lab.Shape{Rate: 40 * unit.Mbps}, brief)
			stages := pair.Compare(ends[0], ends[1])
			require.Len(t, stages, 5)
			for _, stage := range stages {
				require.NoError(t, stage.Err(), stage.Stage)
			}
			for _, stage := range []row.Stage{row.StageMemory, row.StageDiskToDisk, row.StageSCP} {
				assert.InEpsilon(t, 37.6e6, stages[stage].BPS, 0.5, stage)
			}
			assert.NotEmpty(t, stages[row.StageSCP].Bottleneck)
			assert.Empty(t, filesIn(pair.Folder+"/a", pair.Folder+"/b"))
		})
	}
}

func TestAKillDuringSCPLeavesNoFileAndARefusedKeyIsNamed(t *testing.T) {
	t.Parallel()
	pair := disktest.Start(t, lab.Shape{Rate: 40 * unit.Mbps}, brief)
	killed := pair.Command(t.Context(), "a", lab.Longhaul(t), "disk", "a", "b", "--site", pair.SiteFile)
	require.NoError(t, killed.Start())
	require.Eventually(t, func() bool {
		files := filesIn(pair.Folder + "/b")
		if len(files) == 0 {
			return false
		}
		info, err := files[0].Info()
		return err == nil && info.Size() > 0
	}, time.Minute, 20*time.Millisecond)
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())
	require.Eventually(t, func() bool { return len(filesIn(pair.Folder+"/a", pair.Folder+"/b")) == 0 }, time.Minute, 20*time.Millisecond)

	require.NoError(t, os.Remove(filepath.Join(pair.Folder, "key.pub")))
	stages := pair.Compare("a", "b")
	assert.Equal(t, row.Denied, stages[row.StageSCP].Status)
	assert.NoError(t, stages[row.StageDiskToDisk].Err())
}

func folderSite(folder, keys string) string {
	return fmt.Sprintf("nodes: {a: {address: 127.0.0.71, port: PORT, disk: {folder: %q, %s}}}", folder, keys)
}

func tick(t *testing.T, siteFile string) []row.DiskTest {
	rows, err := disk.Probe().Tick(t.Context(), peertest.Station(t, siteFile), 0)
	require.NoError(t, err)
	return row.Only[row.DiskTest](rows)
}

func TestAFolderIsTestedAtEachBlockSizeAndLeftAsItWas(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "odd: name, $HOME")
	require.NoError(t, os.Mkdir(folder, 0o700))
	for _, name := range []string{"data", ".longhaul-scratch-OFAKILLEDAGENT"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	tests := tick(t, folderSite(folder, "size: 16M, blocks: [256K, 16M]"))
	var order []string
	for _, test := range tests {
		require.NoError(t, test.Err())
		assert.InEpsilon(t, *test.BPS, *test.IOPS*float64(test.BlockBytes)*8, 0.01)
		order = append(order, fmt.Sprint(test.Operation, " ", test.Block))
	}
	assert.Equal(t, []string{"read 256 KiB", "read 16 MiB", "write 256 KiB", "write 16 MiB"}, order)
	require.Len(t, filesIn(folder), 1)
	assert.Equal(t, "data", filesIn(folder)[0].Name())
	var shown strings.Builder
	require.NoError(t, disk.DescribeBlocks(&shown, tests))
	assert.Regexp(t, `synced write +16 MiB +\S+ .bit/s +\S+ MB/s`, shown.String())
}

func TestWithNoUsableFolderNothingIsWritten(t *testing.T) {
	t.Parallel()
	assert.Empty(t, tick(t, folderSite("", "size: 16M")))
	assert.Contains(t, tick(t, folderSite(t.TempDir()+"/absent", "size: 16M"))[0].Detail, "name a folder that exists")
	assert.Contains(t, tick(t, folderSite(t.TempDir(), "size: 1000000G"))[0].Detail, "takes at most half")
}
