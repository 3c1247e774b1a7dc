package api

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
)

// JobKind is the probe that a job runs.
type JobKind string

// The kinds of job.
const (
	ThroughputJob JobKind = "throughput"
	TraceJob      JobKind = "trace"
	DiskJob       JobKind = "disk"
)

// Urgency orders all that waits for a turn: a person goes first, and a sweep last.
var Urgency = []row.Trigger{row.Manual, row.FollowUp, row.Schedule, row.Sweep}

// Precedes reports whether one trigger is more urgent than another.
func Precedes(a, b row.Trigger) bool { return slices.Index(Urgency, a) < slices.Index(Urgency, b) }

// JobState is how far a job has come.
type JobState string

// The states of a job. The last three are final.
const (
	Queued    JobState = "queued"
	Running   JobState = "running"
	Done      JobState = "done"
	Cancelled JobState = "cancelled"
	Expired   JobState = "expired"
)

// Job is one measurement for the agent of a path's near node.
type Job struct {
	// ID may be chosen by the asker. Queuing an ID again gives the job that has it.
	ID   string  `json:"id"`
	Kind JobKind `json:"kind"`
	row.Direction
	Trigger row.Trigger `json:"trigger"`
	// Expires, if set, is when a job that has not started is dropped.
	Expires time.Time `json:"expires,omitzero"`

	// ProfileName becomes the rows' profile tag. Without a Profile, it names one of the site's.
	ProfileName string        `json:"profile_name,omitempty"`
	Profile     *site.Profile `json:"profile,omitempty"`
	// Flows are the flows to trace, each once. None means the routine one.
	Flows []int `json:"flows,omitempty"`

	// The hub sets the rest.
	Node     string    `json:"node"`
	State    JobState  `json:"state"`
	Created  time.Time `json:"created"`
	Started  time.Time `json:"started,omitzero"`
	Finished time.Time `json:"finished,omitzero"`
	// Lines is a copy of the job's rows, so that the asker need not wait for
	// Telegraf, by which the stored ones travel.
	Lines string `json:"lines,omitempty"`
}

// Over reports whether the job's state is final.
func (j Job) Over() bool { return j.State != Queued && j.State != Running }

// Rows are what a finished job measured.
func (j Job) Rows() ([]row.Row, error) { return row.Decode([]byte(j.Lines)) }

// JobPoll asks for a node's next job of one kind. It also tells the hub that the
// node is running none of that kind, so one that it was given is given again.
type JobPoll struct {
	Node string  `json:"node"`
	Kind JobKind `json:"kind"`
}

// JobResult ends a job.
type JobResult struct {
	Lines string `json:"lines"`
}

// LongPoll is the longest that the hub holds a request that waits.
const LongPoll = 25 * time.Second

func (c *Client) jobPath(id string) string { return c.area() + "/jobs/" + url.PathEscape(id) }

// QueueJob gives the job as the hub has stored it.
func (c *Client) QueueJob(ctx context.Context, job Job) (queued Job, err error) {
	err = c.Call(ctx, http.MethodPost, "/api/jobs", job, &queued)
	return queued, err
}

// QueueOwnJob is QueueJob for a node's schedule. The job is the site file's own, whatever else it says.
func (c *Client) QueueOwnJob(ctx context.Context, job Job) (queued Job, err error) {
	err = c.Call(ctx, http.MethodPost, "/node/jobs", job, &queued)
	return queued, err
}

// AwaitJob gives a job once it has left a state, or after LongPoll.
func (c *Client) AwaitJob(ctx context.Context, id string, leaves JobState) (job Job, err error) {
	err = c.Call(ctx, http.MethodGet, c.jobPath(id)+"?leaves="+string(leaves), nil, &job)
	return job, err
}

// CancelJob drops a queued job, and asks the agent to stop a running one.
func (c *Client) CancelJob(ctx context.Context, id string) error {
	return c.Call(ctx, http.MethodDelete, c.jobPath(id), nil, nil)
}

// NextJob gives nil if there was none within LongPoll.
func (c *Client) NextJob(ctx context.Context, poll JobPoll) (job *Job, err error) {
	err = c.Call(ctx, http.MethodPost, "/node/jobs/next", poll, &job)
	return job, err
}

// FinishJob can be repeated.
func (c *Client) FinishJob(ctx context.Context, id string, result JobResult) error {
	return c.Call(ctx, http.MethodPut, c.jobPath(id), result, nil)
}
