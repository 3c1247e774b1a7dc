package hub_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/api"
	"longhaul/internal/hub/hubtest"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

func TestJobsRunByUrgencyOnceEachAcrossARestart(t *testing.T) {
	t.Parallel()
	h, ctx := hubtest.Start(t, twoNodes), t.Context()
	queue := func(id string, trigger row.Trigger) api.Job {
		job, err := h.Operator.QueueJob(ctx, api.Job{ID: id, Kind: api.ThroughputJob, Direction: aToB.Reverse(), Trigger: trigger})
		require.NoError(t, err)
		return job
	}
	next := func() string {
		job, err := h.Node.NextJob(ctx, api.JobPoll{Node: "a", Kind: api.ThroughputJob})
		require.NoError(t, err)
		return job.ID
	}
	queue("sweep/1", row.Sweep)
	queue("sweep/2", row.Sweep)
	require.Equal(t, "sweep/1", next())
	queue("dropped", row.Manual)
	queue("person", row.Manual)
	require.NoError(t, h.Operator.CancelJob(ctx, "dropped"))

	h.Restart()
	for _, id := range []string{"sweep/1", "person", "sweep/2"} {
		require.Equal(t, id, next())
		require.NoError(t, h.Node.FinishJob(ctx, id, api.JobResult{Lines: "rows of " + id}))
	}
	again := queue("sweep/1", row.Sweep)
	assert.Equal(t, api.Done, again.State)
	assert.Equal(t, "rows of sweep/1", again.Lines)
}

func TestAJobThatNoAgentTakesExpires(t *testing.T) {
	t.Parallel()
	h := hubtest.Start(t, twoNodes)
	job, err := h.Operator.QueueJob(t.Context(), api.Job{Kind: api.TraceJob, Direction: aToB, Expires: time.Now().Add(100 * time.Millisecond)})
	require.NoError(t, err)
	job, err = h.Operator.AwaitJob(t.Context(), job.ID, api.Queued)
	require.NoError(t, err)
	assert.Equal(t, api.Expired, job.State)
}

func TestJobsOutsideTheSiteFileAreRefused(t *testing.T) {
	t.Parallel()
	h := hubtest.Start(t, twoNodes)
	wild := site.DefaultProfile()
	wild.Congestion = "--file=x"
	for cause, job := range map[string]api.Job{
		"unknown node":         {Direction: row.Direction{Src: "a", Dst: "127.0.0.9"}},
		"allow_sweeps":         {Direction: row.Direction{Src: "a", Dst: "mirror"}, Trigger: row.Sweep},
		"unknown profile":      {Direction: aToB, ProfileName: "bulk"},
		"a congestion control": {Direction: aToB, ProfileName: "wild", Profile: &wild},
	} {
		job.Kind = api.ThroughputJob
		_, err := h.Operator.QueueJob(t.Context(), job)
		var refusal api.Error
		require.ErrorAs(t, err, &refusal)
		assert.Equal(t, http.StatusBadRequest, refusal.Code)
		assert.Contains(t, refusal.Message, cause)
	}
}
