package site

import (
	"io/fs"
	"maps"
	"os"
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

func (f *Follower) reload() {
	copyPath, kept, files := f.home.Path("last-good-site.json"), lastGood{}, lastGood{}
	_ = home.ReadJSON(copyPath, &kept) // a torn copy is as good as none
	name := func(path string) string {
		if path == f.home.SiteFile {
			return ""
		}
		return path
	}
	f.versions = map[string]version{}
	s, err := load(f.home.SiteFile, func(path string) ([]byte, error) {
		f.versions[path] = versionOf(path)
		text, err := readFile(path)
		files[name(path)] = string(text)
		return text, err
	})
	if f.rejected = err; err == nil {
		f.site = s
		if !maps.Equal(kept, files) {
			_ = home.WriteJSON(copyPath, files) // a full disk must not stop a probe
		}
		return
	}
	if f.site == nil {
		f.site, _ = load(f.home.SiteFile, func(path string) ([]byte, error) {
			if text, has := kept[name(path)]; has {
				return []byte(text), nil
			}
			return nil, fs.ErrNotExist
		})
	}
}
