package stacktest

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/stack/supply"
	"longhaul/tests/lab"
)

const nobody = 65534

// Partner is an empty folder on another host of the same lab, in which a node can join.
func (s *Site) Partner(host string) *Site {
	partner := &Site{Lab: s.Lab, Home: home.In(s.t.TempDir()), t: s.t, host: host}
	partner.logOnFailure()
	return partner
}

// UnprivilegedPartner is Partner for a user with no rights, who has only copies of longhaul and Telegraf.
func (s *Site) UnprivilegedPartner(host string) *Site {
	s.t.Helper()
	partner := s.Partner(host)
	folder := filepath.Dir(partner.Home.SiteFile)
	require.NoError(s.t, os.Chmod(filepath.Dir(folder), 0o711))
	require.NoError(s.t, os.Chown(folder, nobody, nobody))
	telegraf, err := supply.Telegraf(s.t.Context())
	require.NoError(s.t, err)
	s.Lab.Run(host, "install", "-m", "755", telegraf, lab.Longhaul(s.t), folder)
	partner.launcher = []string{
		"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
		"env", "-i", "HOME=" + folder, "PATH=" + folder + ":/usr/bin:/bin", filepath.Base(lab.Longhaul(s.t)),
	}
	return partner
}

// Join gives the invitation on standard input, and returns all that was printed.
func (s *Site) Join(invitation string, flags ...string) (string, error) {
	command := s.command(append([]string{"join"}, flags...))
	command.Stdin = strings.NewReader(invitation)
	said, err := command.CombinedOutput()
	return string(said), err
}
