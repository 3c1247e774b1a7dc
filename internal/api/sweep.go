package api

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"longhaul/internal/row"
)

// SweepState is how far a sweep's latest run has come.
type SweepState string

// The states of a sweep. The last three are final.
const (
	SweepNotRun    SweepState = "not run"
	SweepRunning   SweepState = "running"
	SweepPaused    SweepState = "paused"
	SweepDone      SweepState = "done"
	SweepStopped   SweepState = "stopped"
	SweepCancelled SweepState = "cancelled"
)

// Active reports whether a run has tests ahead of it.
func (s SweepState) Active() bool { return s == SweepRunning || s == SweepPaused }

// SweepStart asks for a run.
type SweepStart struct {
	// Sweep may be empty on a site that has only one.
	Sweep string `json:"sweep"`
	// Scheduled binds the run to quiet hours, where the sweep states none.
	Scheduled bool `json:"scheduled"`
	// DryRun only gives the estimate.
	DryRun bool `json:"dry_run"`
}

// SweepEstimate is what a run will take; for a continuous one, each round.
type SweepEstimate struct {
	Summary string  `json:"summary"`
	Tests   int     `json:"tests"`
	Seconds float64 `json:"seconds"`
	// Bytes is zero where neither a capacity nor an earlier test shows the path's rate.
	Bytes int64 `json:"bytes"`
}

// SweepProgress is what a run has done.
type SweepProgress struct {
	Sweep    string        `json:"sweep"`
	State    SweepState    `json:"state"`
	Started  time.Time     `json:"started,omitzero"`
	Finished time.Time     `json:"finished,omitzero"`
	Estimate SweepEstimate `json:"estimate"`
	Round    int           `json:"round"`
	// Tests counts those that measured a rate.
	Tests       int     `json:"tests"`
	LinkSeconds float64 `json:"link_seconds"`
	LinkBytes   int64   `json:"link_bytes"`
	// Doing is what it tests or waits for, or why it stopped.
	Doing string `json:"doing"`
	// Last tells of the latest test.
	Last string `json:"last,omitempty"`
	// Unpublished is set while a result has yet to reach the store.
	Unpublished bool `json:"unpublished,omitempty"`
}

// SweepResult is a run with what it has found so far.
type SweepResult struct {
	SweepProgress
	// Best has each direction's recommended profile.
	Best  []row.SweepAdvice `json:"best"`
	Cells []row.SweepCell   `json:"cells"`
}

// SweepStep is what the Sweeps tab is asked to decide.
type SweepStep struct {
	// Kind is measure, review, traced, publish or idle.
	Kind  string `json:"kind"`
	Sweep string `json:"sweep"`
	// Version is sent back with the decision, which is dropped if the run has moved on.
	Version int `json:"version"`

	// These guard a measure step.
	Paused       bool `json:"paused"`
	OutsideHours bool `json:"outside_hours"`
	OverBudget   bool `json:"over_budget"`

	// These describe the test of a review step. Status is a row's, or cancelled or expired.
	Status string `json:"status"`
	// Failures counts the cell's earlier retries that the tab counted against it.
	Failures     int     `json:"failures"`
	LossPct      float64 `json:"loss_pct"`
	LossLimitPct float64 `json:"loss_limit_pct"`
	RTTMs        float64 `json:"rtt_ms"`
	RTTLimitMs   float64 `json:"rtt_limit_ms"`
	GapSeconds   float64 `json:"gap_seconds"`
}

// SweepDecision is a step with the tab's answer.
type SweepDecision struct {
	SweepStep
	// Action is queue or hold for measure; keep, stop, retry or skip for review; skip for traced; and publish.
	Action string `json:"action"`
	// Reason is paused, hours or budget for hold; loss or rtt for stop; and failure for a retry that counts.
	Reason string `json:"reason"`
	// WaitSeconds passes before the run's next step. After a test it counts from the test's end.
	WaitSeconds float64 `json:"wait_seconds"`
}

func sweepPath(name string) string { return "/api/sweeps/" + url.PathEscape(name) }

// Sweeps lists the site's sweeps, each with its latest run.
func (c *Client) Sweeps(ctx context.Context) (all []SweepProgress, err error) {
	err = c.Call(ctx, http.MethodGet, "/api/sweeps", nil, &all)
	return all, err
}

// StartSweep is refused with 409 while the sweep is active.
func (c *Client) StartSweep(ctx context.Context, start SweepStart) (progress SweepProgress, err error) {
	err = c.Call(ctx, http.MethodPost, "/api/sweeps", start, &progress)
	return progress, err
}

// SweepProgress gives a sweep's latest run.
func (c *Client) SweepProgress(ctx context.Context, name string) (progress SweepProgress, err error) {
	err = c.Call(ctx, http.MethodGet, sweepPath(name), nil, &progress)
	return progress, err
}

// SweepResult gives what a sweep's latest run has found.
func (c *Client) SweepResult(ctx context.Context, name string) (result SweepResult, err error) {
	err = c.Call(ctx, http.MethodGet, sweepPath(name)+"/result", nil, &result)
	return result, err
}

// SetSweepState pauses, resumes or cancels an active run.
func (c *Client) SetSweepState(ctx context.Context, name string, state SweepState) (progress SweepProgress, err error) {
	err = c.Call(ctx, http.MethodPut, sweepPath(name)+"/state", state, &progress)
	return progress, err
}
