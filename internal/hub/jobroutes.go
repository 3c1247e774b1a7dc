package hub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"longhaul/internal/api"
	"longhaul/internal/row"
	"longhaul/internal/site"
)

func mountJobs(h *Hub) (err error) {
	if h.Jobs, err = openJobs(h); err != nil {
		return err
	}
	h.Every("expiring jobs", time.Second, h.Jobs.expire)
	h.Every("pruning jobs", 6*time.Hour, h.Jobs.prune)

	Route(h, "POST /api/jobs", func(_ *http.Request, job api.Job) (api.Job, error) { return h.Jobs.Queue(job) })
	Route(h, "POST /node/jobs", func(_ *http.Request, job api.Job) (api.Job, error) {
		job.ID, job.Trigger, job.Profile = "", row.Schedule, nil
		return h.Jobs.Queue(job)
	})
	Route(h, "DELETE /api/jobs/{id}", func(r *http.Request, _ None) (None, error) {
		return None{}, h.Jobs.Cancel(r.PathValue("id"))
	})
	get := func(r *http.Request, _ None) (api.Job, error) {
		leaves := api.JobState(r.URL.Query().Get("leaves"))
		return h.Jobs.Await(r.Context(), r.PathValue("id"), func(job api.Job) bool { return job.State != leaves })
	}
	Route(h, "GET /api/jobs/{id}", get)
	Route(h, "GET /node/jobs/{id}", get)
	Route(h, "POST /node/jobs/next", func(r *http.Request, poll api.JobPoll) (job *api.Job, err error) {
		err = h.Jobs.Changed.Await(r.Context(), func() (bool, error) {
			job, err = h.Jobs.take(poll)
			return job != nil, err
		})
		return job, err
	})
	Route(h, "PUT /node/jobs/{id}", func(r *http.Request, result api.JobResult) (None, error) {
		return None{}, h.Jobs.end(r.PathValue("id"), api.Done, result.Lines)
	})
	return nil
}

// complete fills in what a job leaves to the site file, and says why one cannot be run.
func complete(job *api.Job, s *site.Site) error {
	direction, err := s.Direction(job.Direction)
	if err != nil {
		return err
	}
	job.Direction, job.Node, job.Trigger = direction.Direction, direction.Path.Near.Name, cmp.Or(job.Trigger, row.Manual)
	switch {
	case len(job.ID) > maxJobID:
		return fmt.Errorf("a job's id has at most %d bytes", maxJobID)
	case !slices.Contains(api.Urgency, job.Trigger):
		return fmt.Errorf("%q is not a job's trigger; use one of %v", job.Trigger, api.Urgency)
	case job.Kind == api.TraceJob, job.Kind == api.DiskJob:
		return nil
	case job.Kind != api.ThroughputJob:
		return fmt.Errorf("%q is not a kind of job; use throughput, trace or disk", job.Kind)
	}
	far := direction.Path.Far
	if far.Offers == site.OffersPing {
		return fmt.Errorf("%s offers only ping, so its throughput cannot be tested", far.Name)
	}
	if err := far.CheckSweeps(); err != nil && job.Trigger == row.Sweep {
		return err
	}
	if job.Profile == nil {
		job.ProfileName, job.Profile, err = s.Profile(cmp.Or(job.ProfileName, direction.Path.Profiles[0]))
		return err
	}
	if !site.IsName(job.ProfileName) {
		return fmt.Errorf("%q cannot name a profile; give profile_name in letters and digits", job.ProfileName)
	}
	return job.Profile.Check()
}
