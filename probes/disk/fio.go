package disk

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/unit"
	"longhaul/probes/tool"
)

// fioTime bounds one pass over the file.
const fioTime = 3 * time.Second

// speed is what a test measured.
type speed struct {
	Rate unit.Rate `json:"rate"`
	IOPS float64   `json:"iops,omitempty"`
}

// fio makes one pass. Reads are buffered, from an emptied cache, so that read-ahead counts as it does for a real transfer.
func (s scratch) fio(ctx context.Context, operation row.DiskOperation, block unit.Size) (speed, error) {
	args := []string{
		"--name=longhaul", "--filename=" + inherited, "--output-format=json", "--ioengine=psync", "--invalidate=1",
		"--thread", // a forked job would outlive a kill
		"--rw=" + string(operation), fmt.Sprint("--bs=", int64(block)), fmt.Sprint("--size=", int64(s.limit)),
		fmt.Sprint("--runtime=", fioTime.Seconds()),
	}
	if operation == row.DiskWrite {
		// An emptied file makes each write take new space, as a transfer's does.
		if err := errors.Join(s.Truncate(0), s.Truncate(int64(s.limit))); err != nil {
			return speed{}, err
		}
		args = append(args, "--fdatasync=1", "--end_fsync=1")
	}
	printed, err := s.runTool(ctx, "fio", args...)
	if err != nil {
		return speed{}, err
	}
	return parseFio(printed, operation)
}

// runTool hands a tool the file, and fails with the tool's last words.
func (s scratch) runTool(ctx context.Context, name string, args ...string) ([]byte, error) {
	command, err := tool.Command(ctx, name, args...)
	if err != nil {
		return nil, err
	}
	var complaint bytes.Buffer
	command.ExtraFiles, command.Stderr = []*os.File{s.File}, &complaint
	printed, err := command.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		said := bytes.TrimSpace(complaint.Bytes())
		return nil, fmt.Errorf("%s failed (%w): %s", name, err, said[max(len(said)-500, 0):])
	}
	return printed, nil
}

func parseFio(printed []byte, operation row.DiskOperation) (speed, error) {
	type totals struct {
		BytesPerSecond float64 `json:"bw_bytes"`
		IOPS           float64 `json:"iops"`
	}
	var report struct {
		Jobs []struct{ Read, Write totals } `json:"jobs"`
	}
	start := max(bytes.IndexByte(printed, '{'), 0) // notes may come first
	if json.NewDecoder(bytes.NewReader(printed[start:])).Decode(&report) != nil || len(report.Jobs) != 1 {
		return speed{}, fmt.Errorf("fio printed no report: %.200q", printed)
	}
	done := report.Jobs[0].Read
	if operation == row.DiskWrite {
		done = report.Jobs[0].Write
	}
	if done.BytesPerSecond == 0 {
		return speed{}, fmt.Errorf("fio could not %s one block in %s", operation, fioTime)
	}
	return speed{Rate: unit.Rate(done.BytesPerSecond * 8), IOPS: done.IOPS}, nil
}
