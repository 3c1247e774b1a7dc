package site

import (
	"fmt"
	"net/url"
	"strings"
)

// Store is an InfluxDB that the site runs already.
type Store struct {
	URL          string `json:"url" doc:"Address of an InfluxDB 1.x, such as https://influx.example.org:8086. The stack then starts none."`
	User         string `json:"user" doc:"An administrator there, unless it wants no login."`
	PasswordFile string `json:"password_file" doc:"A file on the hub that holds the password."`
}

func (s *Store) check(c *checker) {
	c.checkURL(&s.URL)
	switch parsed, err := url.Parse(s.URL); {
	case s.URL == "" && s.User+s.PasswordFile != "":
		c.fail(c.firstGiven(&s.User, &s.PasswordFile), "this login has no server; add url, or remove store to use the stack's own InfluxDB")
	case err == nil && (parsed.User != nil || parsed.RawQuery != ""):
		c.fail(&s.URL, "url takes only the server's address; give the login as user and password_file")
	case (s.User == "") != (s.PasswordFile == ""):
		c.fail(c.firstGiven(&s.User, &s.PasswordFile), "a login needs user and password_file; give both or neither")
	}
	s.URL = strings.TrimSuffix(s.URL, "/")
}

// OwnStore reports whether the stack runs an InfluxDB of its own.
func (s *Site) OwnStore() bool { return s.Store.URL == "" }

// StoreURL reaches the store from the hub's machine.
func (s *Site) StoreURL() string {
	if s.OwnStore() {
		return s.Services.InfluxDB.URL()
	}
	return s.Store.URL
}

// StorePassword is that of store.user.
func (s *Site) StorePassword() (string, error) {
	if s.Store.PasswordFile == "" {
		return "", nil
	}
	password, err := s.secret(s.Store.PasswordFile)
	if err != nil {
		return "", fmt.Errorf("reading store.password_file: %w", err)
	}
	return password, nil
}
