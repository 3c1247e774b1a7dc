// Package relay carries frames between the two halves of the lab's links, with delay, rate and loss,
// on kernels that have no netem. It is a process of its own: the calling program, started again.
package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// processName marks the calling program's second start, which init turns into the relay.
const processName = "longhaul-lab-relay"

// Relay is a handle on the process.
type Relay struct {
	process *exec.Cmd
	control *os.File
}

// setup tells the process what it has inherited.
type setup struct {
	Ports, Namespaces int
	Seed              uint64
	Owner             int
}

// order reshapes the wire that starts at a port.
type order struct {
	Port  int
	Shape Shape
}

// Start joins ports 0 and 1, 2 and 3, and so on. When the relay is closed, or its
// caller dies in any way, it ends every process that is left in the namespaces.
func Start(ports, namespaces []*os.File, seed uint64) (*Relay, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "relay"), os.NewFile(uintptr(pair[1]), "lab")
	defer theirs.Close()
	process := &exec.Cmd{
		Path: "/proc/self/exe", Args: []string{processName},
		Env:   []string{"GOMAXPROCS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1"},
		Stdin: theirs, Stderr: os.Stderr, ExtraFiles: slices.Concat(ports, namespaces),
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	r := &Relay{process: process, control: ours}
	return r, r.tell(setup{Ports: len(ports), Namespaces: len(namespaces), Seed: seed, Owner: os.Getpid()})
}

// Reshape changes what happens to the frames that enter at a port, and returns once it holds.
func (r *Relay) Reshape(port int, shape Shape) error { return r.tell(order{Port: port, Shape: shape}) }

func (r *Relay) tell(message any) error {
	err := json.NewEncoder(r.control).Encode(message)
	if err == nil {
		_, err = r.control.Read(make([]byte, 1))
	}
	if err != nil {
		return fmt.Errorf("the lab's relay does not answer: %w", err)
	}
	return nil
}

// Close ends the relay and the processes in its namespaces.
func (r *Relay) Close() error { return errors.Join(r.control.Close(), r.process.Wait()) }
