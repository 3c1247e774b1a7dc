package sweeps_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"longhaul/flows/flowtest"
	"longhaul/internal/api"
	"longhaul/internal/hub/hubtest"
	"longhaul/internal/hub/pauses"
	"longhaul/internal/hub/sweeps"
	"longhaul/internal/row"
)

// rig is a real hub and Node-RED, with the shipped tab's waits cut short.
type rig struct {
	*hubtest.Hub
	red *flowtest.NodeRED
}

func startRig(t *testing.T, siteFile string) rig {
	hub := hubtest.Start(t, siteFile, pauses.Mount, sweeps.Mount)
	tabs := flowtest.Shipped(t, "sweeps")
	for _, node := range tabs["sweeps"] {
		rules, _ := node["rules"].([]any)
		for _, rule := range rules {
			if rule := rule.(map[string]any); rule["p"] == "payload.wait_seconds" && rule["tot"] == "num" {
				rule["to"] = "0.2"
			}
		}
	}
	return rig{Hub: hub, red: flowtest.StartTabs(t, hub, tabs)}
}

func (r rig) start(t *testing.T, name string) {
	_, err := r.Operator.StartSweep(t.Context(), api.SweepStart{Sweep: name})
	require.NoError(t, err)
}

func (r rig) await(t *testing.T, name string, ready func(api.SweepResult) bool) (result api.SweepResult) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !ready(result); time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "%+v", result.SweepProgress)
		result, _ = r.Operator.SweepResult(t.Context(), name) // it may not have started, or the hub may be away
	}
	return result
}

func over(result api.SweepResult) bool { return !result.Finished.IsZero() && !result.Unpublished }

// script answers a node's jobs with synthetic rows, in place of its agent.
type script struct {
	lock sync.Mutex
	jobs []api.Job
}

// play lets alter change each test, which otherwise gets 10 Mbit/s a stream, up to 40, and sends 1 MB.
func (r rig) play(t *testing.T, node string, alter func(nth int, test *row.Throughput)) *script {
	s, client := &script{}, r.Node
	var lanes sync.WaitGroup
	t.Cleanup(lanes.Wait)
	for _, kind := range []api.JobKind{api.TraceJob, api.ThroughputJob} {
		lanes.Go(func() {
			for ctx := t.Context(); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
				if job, _ := client.NextJob(ctx, api.JobPoll{Node: node, Kind: kind}); job != nil {
					s.answer(ctx, client, *job, alter)
				}
			}
		})
	}
	return s
}

func (s *script) answer(ctx context.Context, client *api.Client, job api.Job, alter func(int, *row.Throughput)) {
	var lines []byte
	if job.Kind == api.ThroughputJob {
		test := row.Throughput{
			Protocol: "tcp", Profile: job.ProfileName, Streams: job.Profile.Streams, WindowBytes: int64(job.Profile.Window),
			BPS: new(1e7 * float64(min(job.Profile.Streams, 4))), LinkBytes: new(int64(1e6)), LinkSeconds: new(1.0),
			IdleRTTMedianMs: new(100.0), LoadedRTTMedianMs: new(120.0), LoadedLossPct: new(0.0), EfficiencyPct: new(100.0),
		}
		test.Time, test.Direction, test.Status = time.Now(), job.Direction, row.OK
		if alter != nil {
			alter(len(s.seen(api.ThroughputJob)), &test)
		}
		lines, _ = row.Encode(test)
	}
	s.lock.Lock()
	s.jobs = append(s.jobs, job)
	s.lock.Unlock()
	for ctx.Err() == nil && client.FinishJob(ctx, job.ID, api.JobResult{Lines: string(lines)}) != nil {
		time.Sleep(10 * time.Millisecond)
	}
}

// seen lists the jobs of a kind in order, as source and streams.
func (s *script) seen(kind api.JobKind) (names []string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, job := range s.jobs {
		if job.Kind == kind && job.Profile == nil {
			names = append(names, job.Src)
		} else if job.Kind == kind {
			names = append(names, fmt.Sprint(job.Src, job.Profile.Streams))
		}
	}
	return names
}
