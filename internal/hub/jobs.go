package hub

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/site"
)

const (
	maxOpenJobs = 10_000
	maxJobID    = 200
	jobsKept    = 3 * 24 * time.Hour
)

// Jobs is the queue of work for agents. It outlives the hub, and keeps a finished job for three days.
type Jobs struct {
	// Changed is notified whenever a job changes its state.
	Changed Signal

	site  func() *site.Site
	table Table[api.Job]
	lock  sync.Mutex
	open  map[string]api.Job
}

func openJobs(h *Hub) (*Jobs, error) {
	table, err := OpenTable[api.Job](h, "jobs")
	if err != nil {
		return nil, err
	}
	open, err := table.All("")
	maps.DeleteFunc(open, func(_ string, job api.Job) bool { return job.Over() })
	return &Jobs{site: h.Site, table: table, open: open}, err
}

// Queue checks a job against the site file and stores it, unless its ID is known.
func (j *Jobs) Queue(job api.Job) (api.Job, error) {
	j.lock.Lock()
	defer j.lock.Unlock()
	job.ID = cmp.Or(job.ID, rand.Text())
	if known, found, err := j.table.Get(job.ID); found || err != nil {
		return known, err
	}
	if len(j.open) >= maxOpenJobs {
		return job, api.Refuse(http.StatusTooManyRequests, "%d jobs are waiting, which is the limit; see whether the agents run", maxOpenJobs)
	}
	if err := complete(&job, j.site()); err != nil {
		return job, api.Refuse(http.StatusBadRequest, "%v", err)
	}
	job.State, job.Created, job.Started, job.Finished, job.Lines = api.Queued, time.Now(), time.Time{}, time.Time{}, ""
	return job, j.save(job)
}

func (j *Jobs) save(job api.Job) error {
	if err := j.table.Put(job.ID, job); err != nil {
		return err
	}
	j.open[job.ID] = job
	if job.Over() {
		delete(j.open, job.ID)
	}
	j.Changed.Notify()
	return nil
}

// Get refuses an unknown ID with 404.
func (j *Jobs) Get(id string) (api.Job, error) {
	job, found, err := j.table.Get(id)
	if err == nil && !found {
		err = noSuchJob(id)
	}
	return job, err
}

func noSuchJob(id string) error { return api.Refuse(http.StatusNotFound, "there is no job %q", id) }

// Await gives a job once ready accepts it, or as it stands after api.LongPoll.
func (j *Jobs) Await(ctx context.Context, id string, ready func(api.Job) bool) (job api.Job, err error) {
	err = j.Changed.Await(ctx, func() (bool, error) {
		job, err = j.Get(id)
		return ready(job), err
	})
	return job, err
}

// Cancel leaves a job that is over as it is.
func (j *Jobs) Cancel(id string) error { return j.end(id, api.Cancelled, "") }

func (j *Jobs) end(id string, state api.JobState, lines string) error {
	j.lock.Lock()
	defer j.lock.Unlock()
	job, err := j.Get(id)
	if err != nil || job.Over() {
		return err
	}
	job.State, job.Finished, job.Lines = state, time.Now(), lines
	return j.save(job)
}

// take gives the job that the poller was running, or else its most urgent one.
func (j *Jobs) take(poll api.JobPoll) (*api.Job, error) {
	j.lock.Lock()
	defer j.lock.Unlock()
	var waiting []api.Job
	for _, job := range j.open {
		if job.Node == poll.Node && job.Kind == poll.Kind && !isLate(job) {
			waiting = append(waiting, job)
		}
	}
	if len(waiting) == 0 {
		return nil, nil
	}
	job := slices.MinFunc(waiting, func(a, b api.Job) int {
		return cmp.Or(b.Started.Compare(a.Started),
			slices.Index(api.Urgency, a.Trigger)-slices.Index(api.Urgency, b.Trigger), a.Created.Compare(b.Created))
	})
	job.State, job.Started = api.Running, time.Now()
	return &job, j.save(job)
}

func isLate(job api.Job) bool { return !job.Expires.IsZero() && time.Now().After(job.Expires) }

// expire drops late jobs. A running one has the longest test's time to report.
func (j *Jobs) expire(context.Context) error {
	j.lock.Lock()
	defer j.lock.Unlock()
	for _, job := range j.open {
		if isLate(job) && time.Since(job.Started) > 2*time.Hour {
			job.State, job.Finished = api.Expired, time.Now()
			if err := j.save(job); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *Jobs) prune(context.Context) error {
	old, err := j.table.All("")
	if err != nil {
		return err
	}
	maps.DeleteFunc(old, func(_ string, job api.Job) bool { return !job.Over() || time.Since(job.Finished) < jobsKept })
	return j.table.Delete(slices.Collect(maps.Keys(old))...)
}
