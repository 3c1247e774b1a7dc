package hub

import (
	"net/http"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// MountSnapshot serves the hub's state as it was at one moment, for a backup.
func MountSnapshot(h *Hub) error {
	h.Handle("GET /api/snapshot", func(w http.ResponseWriter, _ *http.Request) error {
		return h.state.View(func(tx *bolt.Tx) error {
			w.Header().Set("Content-Length", strconv.FormatInt(tx.Size(), 10))
			_, _ = tx.WriteTo(w) // the caller sees that it is short
			return nil
		})
	})
	return nil
}
