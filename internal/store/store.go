// Package store reads and writes rows in InfluxDB 1.x.
package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"longhaul/internal/home"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

// The database and its users.
const (
	Database   = "longhaul"
	AdminUser  = "longhaul"
	ReaderUser = "grafana"
	// guestReader takes ReaderUser's place on the site's own server, where that name may be someone else's.
	guestReader = "longhaul_reader"
)

// Store is a connection to the database as one user.
type Store struct {
	URL, User, Password string
	// guest is set on a server that the stack does not run.
	guest bool
}

// Open connects as the administrator.
func Open(h home.Home, s *site.Site) (*Store, error) {
	if !s.OwnStore() {
		password, err := s.StorePassword()
		return &Store{URL: s.StoreURL(), User: s.Store.User, Password: password, guest: true}, err
	}
	password, err := h.Secret(home.StoreAdmin)
	return &Store{URL: s.StoreURL(), User: AdminUser, Password: password}, err
}

// OpenReader connects as the user that can only read.
func OpenReader(h home.Home, s *site.Site) (*Store, error) {
	password, err := h.Secret(home.StoreReader)
	return &Store{URL: s.StoreURL(), User: ReaderOf(s), Password: password}, err
}

// ReaderOf names a site's user that can only read.
func ReaderOf(s *site.Site) string {
	if s.OwnStore() {
		return ReaderUser
	}
	return guestReader
}

var (
	// ErrRejected marks lines that InfluxDB will never take. It has stored the others.
	ErrRejected = errors.New("InfluxDB rejected some rows")
	// ErrDown marks a request that InfluxDB did not answer.
	ErrDown = errors.New("InfluxDB does not answer")
)

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, DisableCompression: true}}

func (s *Store) post(ctx context.Context, path string, header http.Header, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = header
	request.SetBasicAuth(s.User, s.Password)
	response, err := client.Do(request)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w at %s; see `longhaul status` (%w)", ErrDown, s.URL, errors.Unwrap(err))
	}
	return response, err
}

const rowsPerWrite = 5000

// Write stores rows, each under its measurement's retention policy.
func (s *Store) Write(ctx context.Context, rows ...row.Row) error {
	pending := map[string][]row.Row{}
	flush := func(policy string) error {
		lines, err := row.Encode(pending[policy]...)
		pending[policy] = pending[policy][:0]
		return errors.Join(err, s.write(ctx, policy, lines))
	}
	for _, r := range rows {
		policy := row.TableNamed(r.Measurement()).Policy
		if pending[policy] = append(pending[policy], r); len(pending[policy]) == rowsPerWrite {
			if err := flush(policy); err != nil {
				return err
			}
		}
	}
	return errors.Join(flush(""), flush(row.DerivedPolicy), flush(row.CurrentPolicy))
}

// WriteLines stores measurements that are line protocol already.
func (s *Store) WriteLines(ctx context.Context, lines []byte) (err error) {
	// A new field that has two types in one batch fails all of it. That fixes the type, so the next try loses only the odd lines.
	for range 10 {
		if err = s.write(ctx, "", lines); !errors.Is(err, ErrRejected) || !strings.Contains(err.Error(), `"field type conflict"`) {
			break
		}
	}
	return err
}

func (s *Store) write(ctx context.Context, policy string, lines []byte) error {
	if len(lines) == 0 {
		return nil
	}
	target := url.Values{"db": {Database}, "rp": {policy}}
	response, err := s.post(ctx, "/write?"+target.Encode(), http.Header{}, bytes.NewReader(lines))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reason, _ := io.ReadAll(io.LimitReader(response.Body, 1000))
	switch response.StatusCode {
	case http.StatusNoContent:
		return nil
	case http.StatusBadRequest:
		return fmt.Errorf("%w: %s", ErrRejected, strings.TrimSpace(string(reason)))
	}
	return fmt.Errorf("InfluxDB did not store the rows: %s: %s", response.Status, strings.TrimSpace(string(reason)))
}
