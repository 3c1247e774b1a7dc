package main

import (
	"bufio"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/internal/unit"
)

func init() {
	var from, to string
	command := &cobra.Command{
		Use:     "calendar",
		GroupID: readGroup,
		Short:   "List days with their type: workday, weekend or holiday",
		Example: "  longhaul calendar --from 2027-05-01 --to 2027-05-31",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return printCalendar(from, to) },
	}
	command.Flags().StringVar(&from, "from", "now", "first `date`")
	command.Flags().StringVar(&to, "to", "+30d", "last `date`")
	root.AddCommand(command)
}

func printCalendar(from, to string) error {
	h, err := home.Find(siteFile)
	if err != nil {
		return err
	}
	s, err := site.Open(h.SiteFile)
	if err != nil {
		return err
	}
	first, err := unit.When(from, s.Zone(), time.Now())
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	last, err := unit.When(to, s.Zone(), time.Now())
	if err != nil {
		return fmt.Errorf("--to: %w", err)
	}
	if last.Before(first) || last.After(first.AddDate(100, 0, 0)) {
		return fmt.Errorf("--to (%s) must be on or after --from (%s), and within 100 years of it", to, from)
	}
	out := bufio.NewWriter(os.Stdout)
	for day, _ := s.Day(first); !day.After(last); _, day = s.Day(day) {
		fmt.Fprintf(out, "%s,%s\n", day.Format(time.DateOnly), s.DayType(day))
	}
	return out.Flush()
}
