package intake

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"longhaul/internal/input"
	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// MaxFileSize is far above a day of iperf3 runs appended to one file.
const MaxFileSize = 256 * unit.MiB

// Clock is where a run's time came from.
type Clock string

// The clocks, the most trusted first.
const (
	FromFile Clock = "time from the file"
	FromFlag Clock = "time from --time"
	FromDate Clock = "time from the file's date"
)

// File is what one file gave. One that is damaged in part has both rows and an error.
type File struct {
	Path   string
	Rows   []row.Row
	Clocks []Clock
	Err    error
}

// List replaces each folder by the files below it, hidden ones apart.
func List(paths []string) []string {
	var files []string
	for _, top := range paths {
		if info, err := os.Stat(top); err != nil || !info.IsDir() {
			files = append(files, top)
			continue
		}
		top += string(filepath.Separator) // so that a link to a folder is followed
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			hidden := path != top && strings.HasPrefix(filepath.Base(path), ".")
			switch {
			case err != nil, !hidden && !entry.IsDir():
				files = append(files, path) // reading it says what is wrong
			case hidden && entry.IsDir():
				return filepath.SkipDir
			}
			return nil
		})
	}
	return files
}

// Read reads files on all cores, calls done after each, and gives them in their order.
func (o Origin) Read(ctx context.Context, paths []string, done func()) ([]File, error) {
	files := make([]File, len(paths))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		readers.Go(func() error {
			if ctx.Err() == nil {
				files[i] = o.read(path)
				done()
			}
			return ctx.Err()
		})
	}
	return files, readers.Wait()
}

func (o Origin) read(path string) File {
	c := conversion{Origin: o, File: File{Path: path}, fallback: o.Time, clock: FromFlag}
	info, err := os.Stat(path)
	var text []byte
	if err == nil {
		text, err = input.ReadFile(path, MaxFileSize)
	}
	if err != nil {
		if named, is := errors.AsType[*fs.PathError](err); is {
			err = named.Err
		}
		return File{Path: path, Err: err}
	}
	if o.Time.IsZero() {
		c.fallback, c.clock = info.ModTime(), FromDate
	}
	c.Err = c.convert(text)
	return c.File
}
