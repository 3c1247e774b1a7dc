package grafana_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"longhaul/grafana"
	"longhaul/internal/site"
	"longhaul/internal/store"
)

func TestWriteFitsTheFilesToASite(t *testing.T) {
	s, err := site.Parse(`
synthetic: true
timezone: Asia/Kolkata
schedule: {tick: 90s}
services:
  influxdb: {port: 18086}
  hub: {link: 'https://noc.example.org/"live"/'}
  netdata: {port: 29999}
`)
	require.NoError(t, err)
	folder := t.TempDir()
	_, err = grafana.Write(folder, s)
	require.NoError(t, err)
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		return content
	}

	var hosts struct {
		Title, Timezone string
		Links           []struct{ URL string }
		Panels          []struct{ Title, Interval string }
	}
	require.NoError(t, json.Unmarshal(read("dashboards/hosts.json"), &hosts))
	assert.Equal(t, "Synthetic data: Hosts", hosts.Title)
	assert.Equal(t, "Audit", hosts.Panels[0].Title)
	assert.Equal(t, "2m", hosts.Panels[1].Interval)
	assert.Equal(t, "Asia/Kolkata", hosts.Timezone)
	assert.Equal(t, `https://noc.example.org/"live"`, hosts.Links[1].URL)
	assert.Equal(t, "http://127.0.0.1:29999", hosts.Links[2].URL)

	var sources struct {
		Datasources []struct {
			UID, URL, User string
			JSONData       map[string]string `yaml:"jsonData"`
			Secure         map[string]string `yaml:"secureJsonData"`
		}
	}
	require.NoError(t, yaml.Unmarshal(read("provisioning/datasources/longhaul.yml"), &sources))
	source := sources.Datasources[0]
	assert.Equal(t, []string{"longhaul", "http://127.0.0.1:18086", store.ReaderUser, store.Database, "$" + grafana.PasswordVariable},
		[]string{source.UID, source.URL, source.User, source.JSONData["dbName"], source.Secure["password"]})
	assert.Contains(t, string(read("provisioning/dashboards/longhaul.yml")), "path: $"+grafana.DashboardsVariable)
	assert.Contains(t, string(read(grafana.HomeDashboard)), `"uid": "longhaul-noc"`)
}
