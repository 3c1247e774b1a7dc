package stack

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/probes/tool"
)

// Supervisor is the name of the process that keeps the services running.
const Supervisor = "supervisor"

// record is what the supervisor notes of a service, for other commands to read.
type record struct {
	PID         int       `json:"pid"`
	Since       time.Time `json:"since"`
	Fingerprint string    `json:"fingerprint"`
	// Failures counts starts in a row that came to nothing, and Problem is the last one's.
	Failures int    `json:"failures"`
	Problem  string `json:"problem"`
	Restarts int    `json:"restarts"`
}

func recordFile(h home.Home, service string) string { return h.Path("run", service+".json") }

func readRecord(h home.Home, service string) (r record) {
	_ = home.ReadJSON(recordFile(h, service), &r) // none and a torn one both mean not running
	return r
}

// Supervise runs the named services, or all, until ctx ends. It restarts one that
// dies, and one whose part of the site file changes.
func Supervise(ctx context.Context, h home.Home, names []string) error {
	follower, err := site.Follow(h)
	if err != nil {
		return err
	}
	for _, service := range Services() {
		if len(names) > 0 && !slices.Contains(names, service.Name) {
			continue
		}
		running, stop := context.WithCancel(context.Background())
		stopped := make(chan struct{})
		go func() {
			(&keeper{Service: service, home: h, follower: follower}).keep(running)
			close(stopped)
		}()
		// They stop in reverse, so that Telegraf's last rows find the hub.
		defer func() {
			stop()
			<-stopped
		}()
	}
	for pause(ctx, time.Second) {
		for _, name := range processNames() {
			boundLog(LogFile(h, name), maxLog)
		}
	}
	return nil
}

// keeper keeps one service running.
type keeper struct {
	Service
	home     home.Home
	follower *site.Follower
	record   record
}

func (k *keeper) stack() Stack { return Stack{Home: k.home, Site: k.follower.Site()} }

func (k *keeper) note() {
	if err := home.WriteJSON(recordFile(k.home, k.Name), k.record); err != nil {
		slog.Error("cannot note a service's state", "service", k.Name, "error", err)
	}
}

func (k *keeper) keep(ctx context.Context) {
	for ctx.Err() == nil {
		s := k.stack()
		if k.Skipped(s) != "" {
			pause(ctx, time.Second)
			continue
		}
		began := time.Now()
		k.record.Fingerprint = k.fingerprint(ctx, s)
		err := k.run(ctx, s)
		if k.record.PID = 0; err == nil || ctx.Err() != nil {
			k.record.Failures, k.record.Problem = 0, ""
			k.note()
			continue
		}
		if time.Since(began) > time.Minute {
			k.record.Failures = 0
		}
		k.record.Failures++
		k.record.Restarts++
		k.record.Problem = err.Error()
		k.note()
		slog.Error("a service is down, and will be started again", "service", k.Name, "error", err)
		// An edit may be the cure, so it cuts the wait short.
		_ = poll(ctx, min(100*time.Millisecond<<min(k.record.Failures, 8), 15*time.Second), func() (bool, error) { return k.stack() != s, nil })
	}
}

// run returns nil if it stopped the service on purpose. Either way nothing of it is left.
func (k *keeper) run(ctx context.Context, s Stack) error {
	process, err := k.start(ctx, s)
	if err != nil {
		return err
	}
	k.record.PID, k.record.Since = process.Process.Pid, time.Now()
	k.note()
	slog.Info("started", "service", k.Name, "pid", k.record.PID)
	alive, died := context.WithCancelCause(ctx)
	reaped := make(chan struct{})
	go func() {
		_ = process.Wait()
		died(fmt.Errorf("it ended: %s", process.ProcessState))
		close(reaped)
	}()
	for pause(alive, time.Second) && !k.outdated(ctx, &s) { //nolint:revive // the conditions do the work
	}
	cause, patience := context.Cause(alive), grace
	if cause != nil && ctx.Err() == nil {
		patience = 2 * time.Second // only orphans are left
	}
	err = markOf(k.home, k.Name).end(patience)
	_ = process.Process.Kill() // in case it has hidden its environment
	<-reaped
	return errors.Join(cause, err)
}

// outdated reports whether the service needs a fresh start. It works out the fingerprint only after an edit.
func (k *keeper) outdated(ctx context.Context, seen *Stack) bool {
	if s := k.stack(); s != *seen {
		if *seen = s; k.fingerprint(ctx, s) != k.record.Fingerprint {
			slog.Info("restarting for an edit of the site file", "service", k.Name)
			return true
		}
	}
	return k.strained != nil && k.strained(*seen)
}

func (k *keeper) start(ctx context.Context, s Stack) (*exec.Cmd, error) {
	if err := k.CheckPorts(ctx, s); err != nil {
		return nil, err
	}
	// The files of the last start may do, as on a full disk.
	if err := k.writeFiles(s, os.Stderr); err != nil && !errors.Is(err, syscall.ENOSPC) {
		return nil, err
	}
	how, err := k.prepare(ctx, s)
	if err != nil {
		return nil, err
	}
	return how.start(k.home, k.Name)
}

// start gives the process a session of its own, out of reach of a terminal's signals.
func (l launch) start(h home.Home, name string) (*exec.Cmd, error) {
	program, err := tool.Find(l.command[0])
	if err != nil {
		return nil, err
	}
	process := exec.Command(program, l.command[1:]...)
	process.Env = slices.Concat(os.Environ(), l.environment, []string{"LONGHAUL_SITE=" + h.SiteFile, string(markOf(h, name))})
	process.Dir, process.SysProcAttr = h.State, &syscall.SysProcAttr{Setsid: true}
	log := os.Stderr
	if !InCompose() {
		if log, err = openLog(LogFile(h, name)); err != nil {
			return nil, err
		}
		defer log.Close()
	}
	process.Stdout, process.Stderr = log, log
	return process, process.Start()
}
