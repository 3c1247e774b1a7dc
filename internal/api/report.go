package api

import "time"

// Report is a week or a month for which a report is due.
type Report struct {
	// Name is such as 2027-05 or 2027-W19.
	Name string    `json:"name"`
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
	// EndedMinutes is how long ago the period ended.
	EndedMinutes float64 `json:"ended_minutes"`
	// Unmailed says that it has been issued, and its mail is still to be queued.
	Unmailed bool `json:"unmailed"`
}
