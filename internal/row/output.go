package row

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"
)

func init() {
	declare[ToolOutput]("What a tool printed, kept as evidence. It has the time of the row that was made from it.")
}

// MaxOutputBytes bounds a stored output after compression, below InfluxDB's 64 KB for a string.
const MaxOutputBytes = 48_000

// ToolOutput is a tool's own words.
type ToolOutput struct {
	Stamp
	Direction
	Node      string `tag:"node" doc:"Node that ran the tool."`
	Tool      string `tag:"tool" doc:"Name of the tool."`
	Command   string `field:"command" doc:"Its command line."`
	Output    string `field:"output" doc:"What it printed: gzip, then base64, at most 48,000 bytes."`
	Truncated bool   `field:"truncated" doc:"The middle of the output was cut to fit."`
}

// Measurement implements Row.
func (ToolOutput) Measurement() string { return "tool_output" }

// OutputOf keeps what a command printed during an attempt. Tools sum up at the
// end, so an output that does not fit loses its middle.
func OutputOf(attempt Attempt, tool string, command []string, printed []byte) ToolOutput {
	kept := ToolOutput{
		Stamp: attempt.Stamp, Direction: attempt.Direction, Node: attempt.Node,
		Tool: tool, Command: strings.Join(command, " "), Output: pack(printed),
	}
	for end := len(printed) / 2; len(kept.Output) > MaxOutputBytes; {
		end = end * MaxOutputBytes / len(kept.Output) * 9 / 10
		kept.Output = pack(printed[:end], []byte("\n[cut to fit]\n"), printed[len(printed)-end:])
		kept.Truncated = true
	}
	return kept
}

func pack(parts ...[]byte) string {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write(bytes.Join(parts, nil)) // a bytes.Buffer cannot fail
	_ = zip.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// Text is what the tool printed.
func (t ToolOutput) Text() ([]byte, error) {
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(t.Output)))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(zip, 64<<20))
}
