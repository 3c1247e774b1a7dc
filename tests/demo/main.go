// Command demo runs two stacks under ./demo until it is interrupted: one that
// measures a lab path, and one that holds six weeks of synthetic history.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/internal/store"
	"longhaul/internal/synthetic"
	"longhaul/tests/lab"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	run := outside
	if len(os.Args) > 1 && os.Args[1] == insideArgument {
		run = inside
	}
	err := run(ctx)
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func homeOf(name string) home.Home {
	folder, _ := filepath.Abs(filepath.Join("demo", name)) // make has just used the working folder
	return home.In(folder)
}

// longhaul prepares a command on one of the demo's stacks.
func longhaul(start func(string, ...string) *exec.Cmd, h home.Home, args ...string) *exec.Cmd {
	binary, _ := lab.Binary() // outside has checked it
	command := start(binary, append(args, "--site", h.SiteFile)...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command
}

func outside(ctx context.Context) error {
	if _, err := lab.Binary(); err != nil {
		return err
	}
	history := homeOf("history")
	if err := longhaul(exec.Command, history, "obtain").Run(); err != nil {
		return err
	}
	defer func() { _ = longhaul(exec.Command, history, "down").Run() }() // it says why itself
	if err := loadHistory(ctx, history); err != nil {
		return err
	}
	return startInside(ctx)
}

// loadHistory starts afresh, so that the six weeks end now.
func loadHistory(ctx context.Context, h home.Home) error {
	fmt.Println("\n== Six weeks of synthetic history, in a store of its own")
	down := longhaul(exec.Command, h, "down")
	down.Stdout = io.Discard
	if err := down.Run(); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Dir(h.SiteFile)); err != nil {
		return err
	}
	history := synthetic.Demo(time.Now())
	if err := history.WriteSite(h); err != nil {
		return err
	}
	if err := longhaul(exec.Command, h, "up").Run(); err != nil {
		return err
	}
	s, err := site.Open(h.SiteFile)
	if err != nil {
		return err
	}
	database, err := store.Open(h, s)
	if err != nil {
		return err
	}
	fmt.Println("Loading the history")
	return history.Load(ctx, s, database)
}
