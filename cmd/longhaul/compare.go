package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"longhaul/internal/analysis/compare"
	"longhaul/internal/report"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/unit"
)

type compareFlags struct {
	profiles     []string
	at, from, to string
	asJSON       bool
}

func init() {
	var flags compareFlags
	command := &cobra.Command{
		Use:     "compare A B [--profiles X,Y | --at TIME]",
		GroupID: readGroup,
		Short:   "Say whether two directions, two profiles, or before and after a time differ",
		Long: `It compares the throughput between two nodes at the same hours and day types, and gives the
difference with its 95 % interval, or says "inconclusive". With no flag it compares the two directions.`,
		Example: "  longhaul compare campus lab\n  longhaul compare campus lab --profiles single,bulk\n  longhaul compare campus lab --at '2027-05-12 09:30' --profiles bulk --json",
		Args:    twoNodes,
		RunE: func(command *cobra.Command, names []string) error {
			results, err := flags.answer(command.Context(), names)
			if err != nil {
				return err
			}
			if flags.asJSON {
				return printJSON(results)
			}
			for _, result := range results {
				fmt.Println(result)
			}
			return nil
		},
	}
	command.Flags().StringSliceVar(&flags.profiles, "profiles", nil, "two profiles to compare, as `X,Y`, or one to keep to")
	command.Flags().StringVar(&flags.at, "at", "", "compare before and after this `time`, in the site's zone")
	command.Flags().StringVar(&flags.from, "from", "", "start, as a `date` or a length such as -7d (default: the last 28 days of tests, or 14 each side of --at)")
	command.Flags().StringVar(&flags.to, "to", "now", "end, as a `date` (that day is included)")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the results as JSON")
	root.AddCommand(command)
}

func (f compareFlags) question(s *site.Site, names []string) (q compare.Question, err error) {
	for i, name := range names {
		// Imported tests may be of nodes that the site file lacks.
		if node, err := s.Node(name); err == nil {
			names[i] = node.Name
		}
	}
	q = compare.Question{Direction: row.Direction{Src: names[0], Dst: names[1]}, Bounded: f.from != ""}
	for _, profile := range f.profiles {
		q.Profiles = append(q.Profiles, strings.TrimSpace(profile))
	}
	switch count := len(q.Profiles); {
	case count > 2, count == 2 && strings.EqualFold(q.Profiles[0], q.Profiles[1]):
		return q, errors.New("--profiles takes two different profiles to compare, or one to keep to")
	case count == 2 && f.at != "":
		return q, errors.New("compare either two profiles or before and after a time; with --at, give --profiles at most one")
	case f.at != "":
		if q.At, err = unit.When(f.at, s.Zone(), time.Now()); err != nil {
			return q, fmt.Errorf("--at: %w", err)
		}
	}
	return q, nil
}

func (f compareFlags) answer(ctx context.Context, names []string) ([]compare.Result, error) {
	reader, s, err := openStore()
	if err != nil {
		return nil, err
	}
	question, err := f.question(s, names)
	if err != nil {
		return nil, err
	}
	period, err := report.Period(s, cmp.Or(f.from, "1971-01-01"), f.to, time.Now())
	if err != nil {
		return nil, err
	}
	defer spin("Reading the tests")()
	var tests []row.Throughput
	for _, direction := range []row.Direction{question.Direction, question.Direction.Reverse()} {
		found, err := store.Select[row.Throughput](ctx, reader, store.Filter{From: period.From, To: period.To, Direction: direction, Fields: []string{"bps"}})
		if err != nil {
			return nil, err
		}
		tests = append(tests, found...)
	}
	events, err := store.Select[row.Event](ctx, reader, store.Filter{Equal: map[string]string{"kind": string(row.Maintenance)}})
	if err != nil {
		return nil, err
	}
	return question.Answer(s, tests, row.WindowsOf(events))
}
