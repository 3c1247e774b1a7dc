// Package disktest gives a test two lab hosts with folders, a far agent and a real sshd.
package disktest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/tests/lab"
)

// Pair is hosts a and b, whose folders are a and b in Folder.
type Pair struct {
	*lab.Test
	Folder, SiteFile string
	t                testing.TB
}

// Start takes the disk keys that both nodes have, such as "size: 16M".
func Start(t testing.TB, shape lab.Shape, keys string) Pair {
	l, folder := lab.Start(t, lab.Pair(shape)), t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	l.Run("a", "mkdir", in("a"), in("b"))
	l.Run("a", "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", in("key"))
	key, err := os.ReadFile(in("key.pub"))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"known_hosts": fmt.Sprintf("%s %s", l.IPv4("b"), key),
		"ssh_config":  fmt.Sprintf("IdentityFile %s\nIdentityAgent none\nUserKnownHostsFile %s\n", in("key"), in("known_hosts")),
		"sshd_config": fmt.Sprintf("HostKey %s\nAuthorizedKeysFile %s\nStrictModes no\nPidFile none\nSubsystem sftp internal-sftp\n", in("key"), in("key.pub")),
		"site.yml": fmt.Sprintf(`
nodes:
  a: {address: %s, disk: {folder: a, ssh_config: ssh_config, %s}}
  b: {address: %s, disk: {folder: b, scp_user: root, %[2]s}}
paths: [{between: [a, b]}]`, l.IPv4("a"), keys, l.IPv4("b")),
	} {
		require.NoError(t, os.WriteFile(in(name), []byte(text), 0o600))
	}
	// sshd insists on a folder in /run, so it gets a /run of its own.
	l.Serve("b", 22, "unshare", "-m", "sh", "-c", `mount -t tmpfs run /run && mkdir /run/sshd && exec /usr/sbin/sshd -D -e -f "$0"`, in("sshd_config"))
	l.Serve("b", site.AgentPort, lab.Longhaul(t), "agent", "--site", in("site.yml"))
	return Pair{Test: l, Folder: folder, SiteFile: in("site.yml"), t: t}
}

// Stage is one result of `longhaul disk --json`.
type Stage struct {
	Stage row.Stage
	row.Outcome
	BPS        float64
	Bottleneck row.Bottleneck
}

// Compare runs `longhaul disk` on a.
func (p Pair) Compare(src, dst string) map[row.Stage]Stage {
	printed, _ := p.Command(p.t.Context(), "a", lab.Longhaul(p.t), "disk", src, dst, "--json", "--site", p.SiteFile).Output()
	var answer struct{ Results []Stage }
	require.NoError(p.t, json.Unmarshal(printed, &answer))
	stages := map[row.Stage]Stage{}
	for _, stage := range answer.Results {
		stages[stage.Stage] = stage
	}
	return stages
}
