package verdict

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"longhaul/internal/tcpmath"
	"longhaul/probes/tool"
	"longhaul/tests/lab"
)

// Trial is a condition and what a test saw in it, with an agent at each end.
type Trial struct {
	Condition Condition
	Evidence  tcpmath.Evidence
}

// court runs trials. Its folder holds the witness, and an iperf3
// so nice that a busy loop on its core leaves it 1.4 % of the time.
type court struct {
	folder string
}

// Hold runs a real test in each condition, so many at a time, and keeps its programs in folder.
// A test that fails gives a trial with no evidence, which scores as unknown.
func Hold(ctx context.Context, folder string, conditions []Condition, atOnce int) ([]Trial, error) {
	c := &court{folder: folder}
	if err := c.furnish(ctx); err != nil {
		return nil, err
	}
	trials := make([]Trial, len(conditions))
	hear := func(starved bool, limit int) error {
		var running errgroup.Group
		running.SetLimit(limit)
		for i, condition := range conditions {
			if (condition.Fault == StarvedCPU) == starved {
				running.Go(func() (err error) {
					trials[i].Condition = condition
					trials[i].Evidence, err = c.try(ctx, condition)
					return err
				})
			}
		}
		return running.Wait()
	}
	// Starving takes up a core, which would starve other trials too.
	return trials, errors.Join(hear(false, atOnce), hear(true, 1))
}

func lastCore() string { return strconv.Itoa(runtime.NumCPU() - 1) }

func (c *court) furnish(ctx context.Context) error {
	if said, err := exec.CommandContext(ctx, "go", "build", "-o", c.folder, "longhaul/tests/verdict/witness").CombinedOutput(); err != nil {
		return fmt.Errorf("building the witness: %w: %s", err, said)
	}
	iperf3, err := tool.Find("iperf3")
	if err != nil {
		return err
	}
	script := fmt.Sprintf("#!/bin/sh\nexec taskset -c %s nice -n 19 %s \"$@\"\n", lastCore(), iperf3)
	return os.WriteFile(filepath.Join(c.folder, "iperf3"), []byte(script), 0o700)
}

func (c *court) try(ctx context.Context, condition Condition) (evidence tcpmath.Evidence, err error) {
	l, err := lab.Build(condition.scenario())
	if err != nil {
		return evidence, err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	near, far := c.witnesses(ctx, l, condition)
	if condition.Fault == StarvedCPU {
		hog := l.Command(ctx, "a", "taskset", "-c", lastCore(), "sh", "-c", "while :; do :; done")
		if err := hog.Start(); err != nil {
			return evidence, err
		}
		defer stop(hog)
	}
	if near.Stdin, err = far.StdoutPipe(); err != nil {
		return evidence, err
	}
	if err := far.Start(); err != nil {
		return evidence, err
	}
	defer stop(far)
	var complaint bytes.Buffer
	near.Stderr = &complaint
	printed, err := near.Output()
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s", condition, &complaint)
		return evidence, nil
	}
	err = json.Unmarshal(printed, &evidence)
	return evidence, err
}

func (c *court) witnesses(ctx context.Context, l *lab.Lab, condition Condition) (near, far *exec.Cmd) {
	profile, _ := json.Marshal(condition.Profile) // a Profile always has a JSON form
	witness := func(host, role string, sends bool) *exec.Cmd {
		command := l.Command(ctx, host, filepath.Join(c.folder, "witness"), role, l.IPv4("b"), string(profile))
		if condition.Fault == StarvedCPU && condition.AtSender == sends {
			command.Env = append(command.Environ(), "PATH="+c.folder+":"+os.Getenv("PATH"))
		}
		return command
	}
	role := "out"
	if condition.Reverse {
		role = "back"
	}
	return witness("a", role, !condition.Reverse), witness("b", "far", condition.Reverse)
}

func stop(command *exec.Cmd) {
	_ = command.Process.Kill() // it may have ended
	_ = command.Wait()
}
