// Package grafana holds the dashboards and provisioning files, and fits them to a site.
package grafana

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"longhaul/internal/site"
	"longhaul/internal/store"
)

//go:embed dashboards provisioning
var files embed.FS

// What the provisioning files read from Grafana's environment.
const (
	// PasswordVariable holds the password of store.ReaderUser. Its prefix lets the image read it from a file.
	PasswordVariable = "GF_LONGHAUL_STORE_PASSWORD"
	// DashboardsVariable holds the folder of the dashboards, as Grafana sees it.
	DashboardsVariable = "LONGHAUL_DASHBOARDS"
)

// HomeDashboard is the file that Grafana should open on, within the folder of Write.
const HomeDashboard = "dashboards/noc.json"

// Write fills folder with dashboards/ and provisioning/. They hold no secret, so any user may read them.
// It names the dashboards that have a newer version, but stay as they are because someone edited them.
func Write(folder string, s *site.Site) (kept []string, err error) {
	fit, dashboards := fitting(s), map[string]string{}
	// Grafana logs an error for a provisioning folder that is missing.
	if err := os.MkdirAll(filepath.Join(folder, "provisioning", "plugins"), 0o755); err != nil {
		return nil, err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		target := filepath.Join(folder, name)
		if entry.IsDir() {
			return os.MkdirAll(target, 0o755)
		}
		content, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		if strings.HasPrefix(name, "dashboards/") {
			dashboards[name] = fit.Replace(string(content))
			return nil
		}
		return writeFile(target, fit.Replace(string(content)))
	})
	if err != nil {
		return nil, err
	}
	return upgradeDashboards(folder, dashboards)
}

func writeFile(target, content string) error {
	return renameio.WriteFile(target, []byte(content), 0o644, renameio.WithTempDir(filepath.Dir(target)))
}

// fitting swaps the values of a default site, which the files are written for, for those of s.
// Grafana expands no environment variables in dashboards.
func fitting(s *site.Site) *strings.Replacer {
	usual := site.DefaultServices()
	swaps := []string{
		usual.InfluxDB.URL(), quoted(s.StoreURL()),
		"user: " + store.ReaderUser, "user: " + store.ReaderOf(s),
		quoted(usual.Hub.URL()), quoted(s.Services.Hub.PublicURL()),
		quoted(usual.Netdata.URL()), quoted(s.Services.Netdata.PublicURL()),
	}
	if zone := s.Zone().String(); zone != "UTC" {
		swaps = append(swaps, `"timezone": "utc"`, `"timezone": `+quoted(zone))
	}
	if tick := s.Schedule.Tick.Std(); tick > time.Minute { // a shorter bucket would often be empty
		swaps = append(swaps, `"interval": "1m"`, fmt.Sprintf(`"interval": "%.0fm"`, math.Ceil(tick.Minutes())))
	}
	if s.Synthetic {
		const title = "\n  \"title\": \"" // only a dashboard's own title has this indent
		swaps = append(swaps, title, title+"Synthetic data: ")
	}
	return strings.NewReplacer(swaps...)
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}
