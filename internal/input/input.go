// Package input reads the text files that people save.
package input

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"longhaul/internal/unit"
)

// ReadFile gives a file as UTF-8 with \n line ends and plain spaces, and refuses one larger than limit.
func ReadFile(path string, limit unit.Size) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if unit.Size(len(saved)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %s", path, limit)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), saved)
	for _, plain := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		text = bytes.ReplaceAll(text, []byte(plain[0]), []byte(plain[1]))
	}
	return text, err
}
