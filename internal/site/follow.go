package site

import (
	"io/fs"
	"maps"
	"os"
	"reflect"
	"sync"
	"time"

	"longhaul/internal/home"
)

// Follower gives the site file that is in force: the file as it stands or,
// after a bad edit, the last good one, of which it keeps a copy.
type Follower struct {
	home home.Home

	lock     sync.Mutex
	versions map[string]version
	site     *Site
	rejected error
}

type version struct {
	changed time.Time
	size    int64
}

func versionOf(path string) version {
	info, err := os.Stat(path)
	if err != nil {
		return version{}
	}
	return version{changed: info.ModTime(), size: info.Size()}
}

// Follow fails only when the file is wrong and no good one came before it.
func Follow(h home.Home) (*Follower, error) {
	f := &Follower{home: h}
	if f.reload(); f.site == nil {
		return nil, f.rejected
	}
	return f, nil
}

// InForce is the site of a command that reads it once.
func InForce(h home.Home) (*Site, error) {
	f, err := Follow(h)
	if err != nil {
		return nil, err
	}
	return f.site, nil
}

// Site is cheap, and returns the same pointer until the file changes.
func (f *Follower) Site() *Site {
	s, _ := f.Latest()
	return s
}

// Latest gives the site in force, and why the file as it stands is not, or nil.
func (f *Follower) Latest() (inForce *Site, rejected error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	for path, seen := range f.versions {
		if versionOf(path) != seen {
			f.reload()
			break
		}
	}
	return f.site, f.rejected
}

// lastGood holds the site file, under the empty name, and the files that it names.
type lastGood map[string]string

// SameFile reports whether two sites differ at most in their Membership.
func (s *Site) SameFile(other *Site) bool { return maps.Equal(s.files, other.files) }

func (f *Follower) reload() {
	f.versions = map[string]version{MembershipFile(f.home): versionOf(MembershipFile(f.home))}
	membership, err := ReadMembership(f.home)
	if f.rejected = err; err != nil {
		return
	}
	copyPath, kept := f.home.Path("last-good-site.json"), lastGood{}
	_ = home.ReadJSON(copyPath, &kept) // a torn copy is as good as none
	s, err := f.load(func(path string) ([]byte, error) {
		f.versions[path] = versionOf(path)
		return readFile(path)
	})
	switch f.rejected = err; {
	case err == nil && !maps.Equal(kept, s.files):
		_ = home.WriteJSON(copyPath, s.files) // a full disk must not stop a probe
	case err == nil:
	case f.site == nil:
		s, _ = f.loadKept(kept)
	case !reflect.DeepEqual(f.site.Membership, membership): // a bad edit must not hold back a revocation
		s, _ = f.loadKept(f.site.files)
	}
	if s != nil {
		s.enrol(f.home, membership)
		f.site = s
	}
}

func (f *Follower) load(read func(path string) ([]byte, error)) (*Site, error) {
	files := lastGood{}
	s, err := load(f.home.SiteFile, func(path string) ([]byte, error) {
		text, err := read(path)
		files[f.nameOf(path)] = string(text)
		return text, err
	})
	if err == nil {
		s.files = files
	}
	return s, err
}

func (f *Follower) loadKept(kept lastGood) (*Site, error) {
	return f.load(func(path string) ([]byte, error) {
		if text, has := kept[f.nameOf(path)]; has {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	})
}

func (f *Follower) nameOf(path string) string {
	if path == f.home.SiteFile {
		return ""
	}
	return path
}
