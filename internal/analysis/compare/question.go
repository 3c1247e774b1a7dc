package compare

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

// reach is how far a comparison with no stated period looks: back from the newest test, or half of it each way from a change.
const reach = 28 * unit.Day

// Question is about the tests between two nodes. With neither two profiles nor a time, it compares the directions.
type Question struct {
	// Direction is the first side when directions are compared. With no family, each family is answered.
	Direction row.Direction
	// Profiles are two to compare, one to keep to, or none.
	Profiles []string
	// At parts before from after.
	At time.Time
	// Bounded is set when the tests are those of a stated period.
	Bounded bool
}

// Answer compares once for everything else that tests differ in, so that nothing unlike is pooled.
// It leaves out sweeps, tests that a detector asked for because things looked bad, and maintenance.
func (q Question) Answer(s *site.Site, tests []row.Throughput, maintenance row.Windows) ([]Result, error) {
	tests = slices.DeleteFunc(tests, func(test row.Throughput) bool {
		return test.BPS == nil || test.Trigger == row.Sweep || test.Trigger == row.FollowUp || maintenance.Cover(test.Direction, test.Time)
	})
	if len(tests) == 0 {
		return nil, fmt.Errorf("no throughput test between %s and %s is stored for that period; check the names, and --from and --to", q.Direction.Src, q.Direction.Dst)
	}
	if err := q.spellProfiles(tests); err != nil {
		return nil, err
	}
	tests = slices.DeleteFunc(tests, func(test row.Throughput) bool {
		return len(q.Profiles) > 0 && !slices.Contains(q.Profiles, test.Profile)
	})
	row.SortByTime(tests)
	groups := map[string]*[2]Side{}
	for _, test := range tests {
		if !q.Bounded && !q.reaches(test.Time, tests[len(tests)-1].Time) {
			continue
		}
		subject, names, side := q.place(test)
		if groups[subject] == nil {
			groups[subject] = &[2]Side{{Name: names[0]}, {Name: names[1]}}
		}
		groups[subject][side].Samples = append(groups[subject][side].Samples, Sample{Time: test.Time, BPS: *test.BPS})
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("no test lies within %d days of --at; check it, or give --from and --to", reach/2/unit.Day)
	}
	var results []Result
	for _, subject := range site.Names(groups) {
		results = append(results, Compare(s, subject, groups[subject][0], groups[subject][1]))
	}
	return results, nil
}

// spellProfiles goes by the stored names, since imported and retired profiles are not in the site file.
func (q Question) spellProfiles(tests []row.Throughput) error {
	stored := map[string]bool{}
	for _, test := range tests {
		stored[test.Profile] = true
	}
	names := site.Names(stored)
	for i, typed := range q.Profiles {
		found := slices.IndexFunc(names, func(name string) bool { return name == typed || !stored[typed] && strings.EqualFold(name, typed) })
		if found < 0 {
			return fmt.Errorf("no test of that period has the profile %q; %s", typed, site.Suggest(typed, names))
		}
		q.Profiles[i] = names[found]
	}
	return nil
}

func (q Question) reaches(at, newest time.Time) bool {
	if q.At.IsZero() {
		return newest.Sub(at) < reach
	}
	return q.At.Sub(at).Abs() < reach/2
}

// place says which comparison a test belongs to, and on which side.
func (q Question) place(test row.Throughput) (subject string, names [2]string, side int) {
	var kind string
	if test.Protocol == "udp" {
		kind = " (UDP)"
	}
	second := false
	switch {
	case len(q.Profiles) == 2:
		subject, names, second = fmt.Sprint(test.Direction), [2]string(q.Profiles), test.Profile == q.Profiles[1]
	case !q.At.IsZero():
		subject, names, second = fmt.Sprint(test.Direction, ", profile ", test.Profile, kind), [2]string{"before", "after"}, !test.Time.Before(q.At)
	default:
		first := row.Direction{Src: q.Direction.Src, Dst: q.Direction.Dst, Family: test.Family}
		subject, names, second = "Profile "+test.Profile+kind, [2]string{first.String(), first.Reverse().String()}, test.Direction != first
		if test.Family == row.IPv6 {
			subject += " (IPv6)"
		}
	}
	if second {
		side = 1
	}
	return subject, names, side
}

// String is the result for a person.
func (r Result) String() string {
	text := fmt.Sprintf("%s: %s", r.Subject, r.Summary)
	for _, side := range []Side{r.First, r.Second} {
		text += fmt.Sprintf("\n  %s: %d of %d tests matched", side.Name, side.Matched, side.Tests)
		if side.Matched > 0 {
			text += ", at " + unit.Rate(side.BPS).String()
		}
	}
	return text
}
