package stack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"longhaul/grafana"
	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/probes/tool"
)

// grafanaConfig takes the folder, the home dashboard, the address, the port and the link.
const grafanaConfig = `[paths]
data = %[1]s/data
logs = %[1]s/data/log
plugins = %[1]s/data/plugins
provisioning = %[1]s/provisioning

[server]
http_addr = %[3]s
http_port = %[4]d
root_url = """%[5]s/"""

[security]
admin_user = admin
admin_password = $__file{%[1]s/secrets/grafana_admin}
disable_gravatar = true

[dashboards]
default_home_dashboard_path = %[1]s/%[2]s

[rendering]
renderer_token = $__file{%[1]s/secrets/grafana_renderer}
callback_url = %[6]s/

[log]
mode = console
level = warn

[analytics]
enabled = false
reporting_enabled = false
check_for_updates = false
check_for_plugin_updates = false
feedback_links_enabled = false

[news]
news_feed_enabled = false

; A failed update of the bundled InfluxDB plugin would leave the data source dead.
[plugins]
preinstall_disabled = true
preinstall_auto_update = false
public_key_retrieval_disabled = true
`

func grafanaService() Service {
	return Service{
		Name: "grafana", Page: "Grafana", Login: home.GrafanaPassword, health: "/api/health",
		listener: func(all *site.Services) site.Service { return all.Grafana },
		installed: func() bool {
			_, err := findGrafana()
			return err == nil
		},
		settings: func(_ context.Context, s Stack) any {
			return []any{s.Site.Services, s.Site.Store.URL, s.Site.Zone().String(), s.Site.Synthetic, s.secrets(home.StoreReader)}
		},
		configure: configureGrafana,
		prepare:   prepareGrafana,
	}
}

// findGrafana passes over the package's script on PATH, which imposes the system's configuration.
func findGrafana() (string, error) {
	program, err := tool.Find("/usr/share/grafana/bin/grafana")
	if err != nil {
		if program, err = tool.Find("grafana"); err != nil {
			return "", err
		}
	}
	return filepath.EvalSymlinks(program)
}

// configureGrafana copies the secrets that it and its renderer need, since a container sees only its own folder.
func configureGrafana(s Stack, progress io.Writer) error {
	folder, service := s.Home.Path("grafana"), s.Site.Services.Grafana
	for place, name := range map[string]home.Secret{
		"grafana/secrets/grafana_admin": home.GrafanaPassword, "grafana/secrets/influxdb_reader": home.StoreReader,
		"grafana/secrets/grafana_renderer": home.RendererToken, "renderer/token": home.RendererToken,
	} {
		secret, err := s.Home.Secret(name)
		if err := errors.Join(err, home.Write(s.Home.Path(place), []byte(secret))); err != nil {
			return err
		}
	}
	config := fmt.Appendf(nil, grafanaConfig, folder, grafana.HomeDashboard, service.Listen, service.Port, service.PublicURL(), service.URL())
	kept, err := grafana.Write(folder, s.Site)
	tellKept(progress, "dashboard", kept)
	return errors.Join(err, home.Write(filepath.Join(folder, "grafana.ini"), config))
}

func prepareGrafana(_ context.Context, s Stack) (launch, error) {
	program, findErr := findGrafana()
	password, err := s.Home.Secret(home.StoreReader)
	return launch{
		command: []string{program, "server", "--homepath", filepath.Dir(filepath.Dir(program)), "--config", s.Home.Path("grafana", "grafana.ini")},
		environment: []string{
			grafana.PasswordVariable + "=" + password, grafana.DashboardsVariable + "=" + s.Home.Path("grafana", "dashboards"),
		},
	}, errors.Join(findErr, err)
}
