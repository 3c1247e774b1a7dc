package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"longhaul/internal/api"
	"longhaul/internal/hub/notices"
)

func init() {
	hubFeatures = append(hubFeatures, notices.Mount)
	var trial bool
	command := &cobra.Command{
		Use:     "notices",
		GroupID: stackGroup,
		Short:   "Show the notices that have not arrived, or send a trial one",
		Example: "  longhaul notices\n  longhaul notices --trial",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			hub, s, err := openHub()
			if err != nil {
				return err
			}
			if trial {
				return tryNotices(command.Context(), hub)
			}
			var outbox []api.Waiting
			if err := hub.Call(command.Context(), http.MethodGet, "/api/notices", nil, &outbox); err != nil {
				return err
			}
			if len(outbox) == 0 {
				fmt.Println("No notice is waiting.")
			}
			for _, w := range outbox {
				fmt.Printf("%s  %s %s: %s\n    %s\n", w.Queued.In(s.Zone()).Format("2006-01-02 15:04"), w.Channel, w.Target, w.Subject, w.Progress())
			}
			return nil
		},
	}
	command.Flags().BoolVar(&trial, "trial", false, "send a trial notice to every webhook and recipient, and say how each went")
	root.AddCommand(command)
}

func tryNotices(ctx context.Context, hub *api.Client) error {
	var queued []api.Delivery
	if err := hub.Call(ctx, http.MethodPost, "/api/notices/trial", nil, &queued); err != nil {
		return err
	}
	done := announce("Sending a trial notice through Node-RED")
	left, err := awaitDeliveries(ctx, hub, queued)
	if done(); err != nil {
		return err
	}
	for _, delivery := range queued {
		progress := "sent"
		if w, has := left[delivery.Key]; has {
			progress = w.Progress()
		}
		fmt.Printf("%s %s: %s\n", delivery.Channel, delivery.Target, progress)
	}
	if len(left) > 0 {
		return errors.New("not every trial arrived; check notices in the site file, and `longhaul status` for Node-RED")
	}
	return nil
}

// awaitDeliveries gives those that have not arrived, once all have been tried or the time is up.
func awaitDeliveries(ctx context.Context, hub *api.Client, queued []api.Delivery) (map[string]api.Waiting, error) {
	for deadline := time.Now().Add(35 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		var outbox []api.Waiting
		if err := hub.Call(ctx, http.MethodGet, "/api/notices", nil, &outbox); err != nil {
			return nil, err
		}
		left, untried := map[string]api.Waiting{}, false
		for _, w := range outbox {
			if slices.ContainsFunc(queued, func(d api.Delivery) bool { return d.Key == w.Key }) {
				left[w.Key], untried = w, untried || w.Failures == 0
			}
		}
		if !untried || time.Now().After(deadline) {
			return left, nil
		}
	}
}
