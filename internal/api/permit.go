package api

import (
	"context"
	"net/http"
	"time"

	"longhaul/internal/row"
)

// PermitLife is how long a permit outlives its last renewal.
const PermitLife = 15 * time.Second

// Permit is one test's sole use of shared uplinks.
type Permit struct {
	ID      string      `json:"id"`
	Uplinks []string    `json:"uplinks"`
	Trigger row.Trigger `json:"trigger"`
}

// TakePermit also renews one. The hub refuses with 409 while an uplink is another's.
func (c *Client) TakePermit(ctx context.Context, permit Permit) error {
	return c.Call(ctx, http.MethodPut, "/node/permits", permit, nil)
}

// ReturnPermit frees the permit's uplinks.
func (c *Client) ReturnPermit(ctx context.Context, permit Permit) error {
	return c.Call(ctx, http.MethodDelete, "/node/permits", permit, nil)
}
