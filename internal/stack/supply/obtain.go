package supply

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

type task struct {
	name, how string
	do        func(context.Context) error
}

// Obtain gets, side by side, whatever a stack lacks, and says so as it goes.
// With storeOnly that is just InfluxDB.
func Obtain(ctx context.Context, progress io.Writer, storeOnly bool) error {
	programs := Programs()
	var tasks []task
	if storeOnly {
		programs = programs[:1]
	} else {
		if installedTelegraf(ctx) == "" {
			tasks = telegrafBuild().addTo(tasks, "Telegraf "+telegrafVersion, "go install, about 2 minutes")
		}
		tasks = nodeRED().addTo(tasks, "Node-RED", "npm ci")
	}
	var names []string
	missing := slices.DeleteFunc(slices.Clone(programs), func(p Program) bool { return p.Installed() || p.Optional && exists(p.absence()) })
	for _, program := range missing {
		names = append(names, program.Package)
	}
	var packagesErr error
	if len(missing) > 0 {
		tasks = append(tasks, task{strings.Join(names, ", "), "apt-get, as root or with sudo", func(ctx context.Context) error {
			packagesErr = installPackages(ctx, missing)
			return nil
		}})
	}
	return errors.Join(perform(ctx, progress, tasks), takeStock(progress, programs, packagesErr))
}

func (e entry) addTo(tasks []task, name, how string) []task {
	if folder, err := e.folder(); err == nil && exists(folder) {
		return tasks
	}
	return append(tasks, task{name, how, func(ctx context.Context) error {
		_, err := e.obtain(ctx)
		return err
	}})
}

func perform(ctx context.Context, progress io.Writer, tasks []task) (failed error) {
	type result struct {
		name string
		err  error
	}
	began, results := time.Now(), make(chan result)
	var waiting []string
	for _, t := range tasks {
		fmt.Fprintf(progress, "Obtaining %s (%s)\n", t.name, t.how)
		waiting = append(waiting, t.name)
		go func() { results <- result{t.name, t.do(ctx)} }()
	}
	for len(waiting) > 0 {
		select {
		case r := <-results:
			waiting, failed = slices.DeleteFunc(waiting, func(name string) bool { return name == r.name }), errors.Join(failed, r.err)
			fmt.Fprintf(progress, "  %3.0f s  finished with %s\n", time.Since(began).Seconds(), r.name)
		case <-time.After(10 * time.Second):
			fmt.Fprintf(progress, "  %3.0f s  still obtaining %s\n", time.Since(began).Seconds(), strings.Join(waiting, ", "))
		}
	}
	return failed
}

// takeStock fails only for want of a program that a stack cannot do without.
func takeStock(progress io.Writer, programs []Program, packagesErr error) error {
	var lacking []string
	for _, program := range programs {
		switch {
		case program.Installed():
		case program.Optional:
			fmt.Fprintf(progress, "%s is not to be had here, so the stack goes without %s.\n", program.Name, program.Gives)
		default:
			lacking = append(lacking, program.Package)
		}
	}
	if len(lacking) > 0 {
		return errors.Join(fmt.Errorf("these packages are missing: %s", strings.Join(lacking, ", ")), packagesErr)
	}
	if packagesErr != nil {
		fmt.Fprintln(progress, packagesErr)
	}
	return nil
}
