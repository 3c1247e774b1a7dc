package peer

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

const (
	maxRequestBytes = 64 << 10
	maxAnswerBytes  = 16 << 20
)

// question opens a connection. Its direction runs from the asker.
type question struct {
	Service string `json:"service"`
	row.Direction
	Body json.RawMessage `json:"body"`
}

// reply is a grant, an answer or a failure.
type reply struct {
	row.Outcome
	Body json.RawMessage `json:"body,omitempty"`
}

// call is the asker's side of one request.
type call struct {
	ctx     context.Context
	far     string
	link    *tls.Conn
	replies *json.Decoder
	end     context.CancelFunc
}

func begin(ctx context.Context, terms Terms, path *site.Path, request any) (*call, error) {
	if path.Far.Offers != site.OffersAgent {
		return nil, row.Fail(row.Unavailable, "%s runs no agent", path.Far.Name)
	}
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	connection, err := dialAgent(ctx, path)
	if err != nil {
		return nil, err
	}
	ctx, end := context.WithTimeout(ctx, terms.Longest+10*time.Second)
	context.AfterFunc(ctx, func() { _ = connection.Close() })
	// A failed write shows as a failed read.
	_ = json.NewEncoder(connection).Encode(question{Service: terms.Name, Direction: path.Out().Direction, Body: body})
	return &call{ctx: ctx, far: path.Far.Name, link: connection, end: end, replies: json.NewDecoder(io.LimitReader(connection, maxAnswerBytes))}, nil
}

func (c *call) receive(value any) error {
	var got reply
	err := c.replies.Decode(&got)
	_, foreign := errors.AsType[*json.SyntaxError](err)
	_, known := row.Statuses[got.Status]
	switch {
	case err != nil && c.ctx.Err() != nil:
		return c.ctx.Err()
	case foreign || err == nil && !known:
		return noAgent(c.far)
	case errors.Is(err, io.EOF):
		return row.Fail(row.Interrupted, "the agent of %s stopped before it answered", c.far)
	case err != nil:
		return row.Fail(row.Unreachable, "the agent of %s was lost: %v", c.far, err)
	case !got.OK():
		return got.Err()
	}
	return json.Unmarshal(got.Body, value)
}
