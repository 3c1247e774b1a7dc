// Command generate writes grafana/dashboards from the panel catalogue. Run it from the root of the repository.
package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"longhaul/internal/panel"
)

// object is part of a dashboard's JSON. A test checks the whole against Grafana's own types.
type object = map[string]any

func main() {
	for name, content := range files() {
		if err := os.WriteFile(filepath.Join("grafana", "dashboards", name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func files() map[string][]byte {
	all := map[string][]byte{}
	for _, d := range panel.Dashboards() {
		var content bytes.Buffer
		encoder := json.NewEncoder(&content)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(dashboardOf(d)); err != nil {
			log.Fatal(err)
		}
		all[d.ID+".json"] = content.Bytes()
	}
	return all
}
