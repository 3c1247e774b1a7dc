package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"longhaul/internal/hub/incidents"
	"longhaul/internal/phrase"
	"longhaul/internal/row"
	"longhaul/internal/store"
	"longhaul/internal/unit"
)

type listing struct {
	from, none string
	json       bool
}

func init() {
	hubFeatures = append(hubFeatures, incidents.Mount)
	var withShifts bool
	var how listing
	command := &cobra.Command{
		Use:     "incidents",
		GroupID: readGroup,
		Short:   "List the open incidents, and those that ended lately",
		Example: "  longhaul incidents\n  longhaul incidents --from -30d --shifts --json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			kinds := []row.EventKind{row.Incident}
			if withShifts {
				kinds = append(kinds, row.Shift)
			}
			how.none = "No incident is open, or has ended since --from " + how.from + "."
			return listEvents(command.Context(), how, kinds...)
		},
	}
	command.Flags().StringVar(&how.from, "from", "-7d", "also those that ended after this `time`")
	command.Flags().BoolVar(&withShifts, "shifts", false, "also list level shifts")
	command.Flags().BoolVar(&how.json, "json", false, "print a JSON line for each")
	root.AddCommand(command)
}

// listEvents prints, oldest first, the events that are open or that lasted past a time.
func listEvents(ctx context.Context, how listing, kinds ...row.EventKind) error {
	reader, s, err := openStore()
	if err != nil {
		return err
	}
	from, err := unit.When(how.from, s.Zone(), time.Now())
	if err != nil {
		return err
	}
	var events []row.Event
	for _, kind := range kinds {
		found, err := store.Select[row.Event](ctx, reader, store.Filter{Equal: map[string]string{"kind": string(kind)}})
		if err != nil {
			return err
		}
		events = append(events, slices.DeleteFunc(found, func(e row.Event) bool { return !e.IsOpen() && e.Last().Before(from) })...)
	}
	row.SortByTime(events)
	if len(events) == 0 && !how.json {
		fmt.Println(how.none)
	}
	voice := phrase.Voice{Language: phrase.English, Zone: s.Zone()}
	for _, e := range events {
		if !how.json {
			fmt.Printf("%s  %s  %s\n    %s\n", e.Time.In(s.Zone()).Format("2006-01-02 15:04"), e.ID, headingOf(e), voice.Repeat(e.Sentence))
		} else if err := printJSON(row.Values(e)); err != nil {
			return err
		}
	}
	return nil
}

func headingOf(e row.Event) string {
	switch {
	case e.IsOpen():
		return "OPEN " + string(e.Trouble)
	case e.Kind == row.Incident:
		return "closed " + string(e.Trouble)
	case e.Src != "":
		return fmt.Sprintf("%s, %s and %s", e.Kind, e.Src, e.Dst)
	}
	return fmt.Sprintf("%s, %s", e.Kind, cmp.Or(e.Node, "whole site"))
}
