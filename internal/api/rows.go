package api

import (
	"bytes"
	"context"
	"net/http"

	"longhaul/internal/row"
)

// SendRows returns once InfluxDB has the rows.
func (c *Client) SendRows(ctx context.Context, rows []row.Row) error {
	lines, err := row.Encode(rows...)
	if err != nil {
		return err
	}
	answer, err := c.Do(ctx, http.MethodPost, c.area()+"/rows", bytes.NewReader(lines))
	if err != nil {
		return err
	}
	return answer.Close()
}

// area is the part of the hub's paths that this client may call.
func (c *Client) area() string {
	if c.User == NodeUser {
		return "/node"
	}
	return "/api"
}
