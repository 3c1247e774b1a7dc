package supply

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"longhaul/probes/tool"
	"longhaul/telegraf"
)

const (
	telegrafModule  = "github.com/influxdata/telegraf"
	telegrafVersion = "1.37.2"
)

func telegrafBuild() entry {
	args := []string{
		"install", "-trimpath", "-ldflags", "-s -w -X " + telegrafModule + "/internal.Version=" + telegrafVersion,
		"-tags", "custom," + strings.Join(telegraf.Plugins(), ","), telegrafModule + "/cmd/telegraf@v" + telegrafVersion,
	}
	return entry{name: "telegraf", recipe: strings.Join(args, " "), fill: func(ctx context.Context, folder string) error {
		_, err := run(ctx, folder, []string{"GOBIN=" + folder, "CGO_ENABLED=0"}, "go", args...)
		return err
	}}
}

// installedTelegraf is empty unless the machine has one that knows our flags and plugins.
func installedTelegraf(ctx context.Context) string {
	listed, err := run(ctx, "", nil, "telegraf", "--strict-env-handling", "plugins")
	has := strings.Fields(listed)
	if err != nil || slices.ContainsFunc(telegraf.Plugins(), func(plugin string) bool { return !slices.Contains(has, plugin) }) {
		return ""
	}
	path, _ := tool.Find("telegraf") // it has just run
	return path
}

// Telegraf gives the machine's Telegraf or ours, building that if need be.
func Telegraf(ctx context.Context) (string, error) {
	if path := installedTelegraf(ctx); path != "" {
		return path, nil
	}
	folder, err := telegrafBuild().obtain(ctx)
	return filepath.Join(folder, "telegraf"), err
}
