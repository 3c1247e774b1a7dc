// Package flows holds Node-RED's settings and tabs, and installs them in a user folder.
package flows

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"longhaul/internal/home"
	"longhaul/internal/site"
)

// Package holds what `npm ci` needs to install Node-RED.
//
//go:embed package.json package-lock.json
var Package embed.FS

//go:embed settings.js
var settings []byte

//go:embed tabs/*.json
var tabFiles embed.FS

// HubCall names the file of the subflow through which every tab calls the hub.
const HubCall = "hub"

// Node is one object of a flow file.
type Node map[string]any

// Tabs holds the nodes of each file in tabs/, by the file's name without its ending.
type Tabs map[string][]Node

// Shipped gives the tabs that this binary carries.
func Shipped() (Tabs, error) {
	files, err := fs.Glob(tabFiles, "tabs/*.json")
	if err != nil {
		return nil, err
	}
	tabs := Tabs{}
	for _, file := range files {
		content, err := tabFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var nodes []Node
		if err := json.Unmarshal(content, &nodes); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		tabs[strings.TrimSuffix(path.Base(file), ".json")] = nodes
	}
	return tabs, nil
}

// Folder is Node-RED's user folder.
func Folder(h home.Home) string { return h.Path("nodered") }

// Install writes the user folder of a Node-RED that is not running. It names the
// tabs that have a newer version, but stay as they are because someone edited them.
func Install(h home.Home, s *site.Site, tabs Tabs) (kept []string, err error) {
	in := func(name string) string { return filepath.Join(Folder(h), name) }
	var running []Node
	if err := home.ReadJSON(in("flows.json"), &running); err != nil {
		return nil, fmt.Errorf("%w; mend it, or remove it to get the shipped tabs back", err)
	}
	secrets := map[home.Secret]string{}
	for _, name := range []home.Secret{home.OperatorToken, home.NodeREDPassword, home.NodeREDKey} {
		if secrets[name], err = h.Secret(name); err != nil {
			return nil, err
		}
	}
	installed := Tabs{}
	if running != nil {
		if err := home.ReadJSON(in("installed.json"), &installed); err != nil {
			return nil, err
		}
	}
	smtp, err := mailServer(s)
	if err != nil {
		return nil, err
	}
	if err := installMailLogin(h); err != nil {
		return nil, err
	}
	running, kept = upgrade(running, installed, tabs)
	for _, file := range []struct {
		name    string
		content any
	}{
		{"flows.json", running},
		{"installed.json", installed},
		{"site.json", map[string]any{
			"listen": s.Services.NodeRED.Listen, "port": s.Services.NodeRED.Port,
			"hub": s.Services.Hub.URL(), "secrets": secrets, "smtp": smtp,
		}},
	} {
		if err := home.WriteJSON(in(file.name), file.content); err != nil {
			return nil, err
		}
	}
	return kept, home.Write(in("settings.js"), settings)
}

// Arguments are those with which node runs Node-RED's script, red.js, on a home. The
// small young generation saves memory, and costs nothing at these message rates.
func Arguments(script string, h home.Home) []string {
	return []string{"--max-semi-space-size=1", "--max-old-space-size=256", script, "--userDir", Folder(h)}
}
