package grafana

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"longhaul/internal/home"
	"longhaul/internal/shipped"
)

// upgradeDashboards takes each file's content by its name within folder. One that was removed comes back.
func upgradeDashboards(folder string, ships map[string]string) (kept []string, err error) {
	record, installed, present := filepath.Join(folder, "installed.json"), map[string]string{}, map[string]string{}
	if err := home.ReadJSON(record, &installed); err != nil {
		return nil, err
	}
	for _, known := range []map[string]string{installed, ships} {
		for name := range known {
			content, err := os.ReadFile(filepath.Join(folder, name))
			if errors.Is(err, fs.ErrNotExist) {
				delete(installed, name)
			} else if err != nil {
				return nil, err
			}
			present[name] = string(content)
		}
	}
	kept = shipped.Upgrade(installed, ships, func(name, version string) bool { return present[name] == version }, func(name string) {
		if target := filepath.Join(folder, name); ships[name] == "" {
			err = errors.Join(err, os.Remove(target))
		} else {
			err = errors.Join(err, writeFile(target, ships[name]))
		}
	})
	if err != nil {
		return nil, err
	}
	return kept, home.WriteJSON(record, installed)
}
