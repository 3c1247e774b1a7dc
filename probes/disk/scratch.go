package disk

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"longhaul/internal/site"
	"longhaul/internal/unit"
)

const (
	scratchPrefix = ".longhaul-scratch-"
	// fillTime keeps a slow disk from taking long over a file that it then reads only a part of.
	fillTime = 5 * time.Second
)

// folder is the place that a node's disk tests may use, and how much of it.
type folder struct {
	node, path string
	size       unit.Size
}

func folderOf(s *site.Site, node *site.Node) folder {
	f := folder{node: node.Name, size: node.Disk.Size}
	if node.Disk.Folder != "" {
		f.path, _ = filepath.Abs(s.File(node.Disk.Folder)) // it fails only where the working folder is gone
	}
	return f
}

// scratch is a test's one file. It is locked while its test lives.
type scratch struct {
	*os.File
	limit unit.Size
}

// named makes a scratch file that another program can open. The caller removes it.
func (f folder) named() (scratch, error) {
	if f.path == "" {
		return scratch{}, noFolder(f.node)
	}
	f.clear()
	var space unix.Statfs_t
	if err := unix.Statfs(f.path, &space); err != nil {
		return scratch{}, fmt.Errorf("%s cannot test in %s: %w; name a folder that exists", f.node, f.path, err)
	}
	if free := unit.Size(space.Bavail) * unit.Size(space.Bsize); free/2 < f.size {
		return scratch{}, fmt.Errorf("%s of %s has %s free, and a test takes at most half of that; lower its size from %s", f.path, f.node, free, f.size)
	}
	file, err := os.OpenFile(filepath.Join(f.path, scratchPrefix+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return scratch{}, fmt.Errorf("%s cannot test in %s: %w; name a folder that its user can write in", f.node, f.path, errors.Unwrap(err))
	}
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) // where there are no locks, clear removes nothing
	return scratch{File: file, limit: f.size / site.MaxBlock * site.MaxBlock}, nil
}

// forEnd runs work with a file that has no name, so that the kernel frees it however
// this process ends. The file is filled for an end that reads, and empty for one that writes.
func (f folder) forEnd(ctx context.Context, reads bool, work func(scratch) error) error {
	file, err := f.named()
	if err != nil {
		return err
	}
	defer file.Close()
	if err = os.Remove(file.Name()); err == nil && reads {
		err = file.fill(ctx)
	}
	if err != nil {
		return err
	}
	return work(file)
}

// clear removes the named files of tests that were killed.
func (f folder) clear() {
	entries, _ := os.ReadDir(f.path)
	for _, entry := range entries {
		if matches, _ := filepath.Match(scratchPrefix+"*", entry.Name()); !matches || !entry.Type().IsRegular() {
			continue
		}
		if file, err := os.OpenFile(filepath.Join(f.path, entry.Name()), os.O_RDWR, 0); err == nil {
			if syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
				_ = os.Remove(file.Name())
			}
			_ = file.Close()
		}
	}
}

// fill writes data that nothing can compress, up to the limit or for fillTime, and leaves none of it cached.
func (s *scratch) fill(ctx context.Context) error {
	noise, filled := mathrand.NewChaCha8([32]byte{}), unit.Size(0)
	for began := time.Now(); filled < s.limit && time.Since(began) < fillTime; filled += site.MaxBlock {
		if _, err := io.CopyN(s, noise, int64(site.MaxBlock)); err != nil {
			return err
		}
		if err := errors.Join(s.sync(), ctx.Err()); err != nil {
			return err
		}
	}
	s.limit = filled
	return s.rewind()
}

func (s scratch) sync() error { return syscall.Fdatasync(int(s.Fd())) }

// rewind makes the next read come from the start of the file, and from the disk.
func (s scratch) rewind() error {
	_, err := s.Seek(0, io.SeekStart)
	return errors.Join(err, unix.Fadvise(int(s.Fd()), 0, 0, unix.FADV_DONTNEED))
}

// inherited is the path by which a tool opens the first file that it is handed.
const inherited = "/proc/self/fd/3"
