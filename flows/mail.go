package flows

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"longhaul/internal/home"
	"longhaul/internal/site"
)

// mailServer is what settings.js hands to the e-mail node, which takes its server only at start.
func mailServer(s *site.Site) (site.SMTP, error) {
	server := s.Notices.SMTP
	password, err := s.SMTPPassword()
	if err != nil {
		return server, fmt.Errorf("reading notices.smtp.password_file: %w", err)
	}
	server.Password = password
	return server, nil
}

// installMailLogin points the e-mail node's credentials at the environment, unless Node-RED already keeps some.
func installMailLogin(h home.Home) error {
	file := filepath.Join(Folder(h), "flows_cred.json")
	if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return home.WriteJSON(file, map[string]any{
		"notices.smtp": map[string]string{"userid": "${LONGHAUL_SMTP_USER}", "password": "${LONGHAUL_SMTP_PASSWORD}"},
	})
}
