package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"syscall"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/tests/lab"
)

//go:embed site.yml
var siteFile string

const insideArgument = "inside"

// addresses are where the lab stack's services listen, in the lab and also on this machine's loopback.
func addresses() []string {
	s, err := site.Parse(siteFile)
	if err != nil {
		panic(err)
	}
	return []string{s.Services.Hub.Address(), s.Services.InfluxDB.Address(), s.Services.NodeRED.Address(), s.Services.Grafana.Address(), s.Services.Netdata.Address()}
}

// startInside runs this program again where it may make networks, which for an
// ordinary user is a user namespace. It hands over listeners on the real loopback.
func startInside(ctx context.Context) error {
	child := exec.CommandContext(ctx, "/proc/self/exe", insideArgument)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	child.Cancel = func() error { return child.Process.Signal(syscall.SIGTERM) }
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	if os.Geteuid() != 0 {
		child.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWNS
		child.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		child.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	for _, address := range addresses() {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return fmt.Errorf("%w; is another demo running?", err)
		}
		file, err := listener.(*net.TCPListener).File()
		if err != nil {
			return err
		}
		child.ExtraFiles = append(child.ExtraFiles, file)
	}
	if err := child.Start(); err != nil {
		return fmt.Errorf("the lab needs root or user namespaces; try sudo make demo (%w)", err)
	}
	return child.Wait()
}

func inside(ctx context.Context) error {
	fmt.Println("\n== A lab path of 166 ms and 25 Mbit/s")
	scenario, err := lab.Load("study3")
	if err != nil {
		return err
	}
	network, err := lab.Build(scenario)
	if err != nil {
		return err
	}
	defer network.Close()
	for i, address := range addresses() {
		handed := os.NewFile(uintptr(3+i), address)
		listener, err := net.FileListener(handed)
		if err := errors.Join(err, handed.Close()); err != nil {
			return err
		}
		go forward(listener, network, address)
	}
	on := func(host string) func(string, ...string) *exec.Cmd {
		return func(program string, args ...string) *exec.Cmd {
			return network.Command(context.Background(), host, program, args...)
		}
	}
	near, far := homeOf("lab"), homeOf("far-end")
	if err := errors.Join(home.Write(near.SiteFile, []byte(siteFile)), home.Write(far.SiteFile, []byte(siteFile))); err != nil {
		return err
	}
	if err := longhaul(on("b"), far, "agent").Start(); err != nil {
		return err
	}
	defer func() { _ = longhaul(on("a"), near, "down").Run() }() // it says why itself
	if err := longhaul(on("a"), near, "up").Run(); err != nil {
		return err
	}
	fmt.Print(advice)
	<-ctx.Done()
	return nil
}

const advice = `
Both stacks run until you press Ctrl-C. In another terminal, try:
  bin/longhaul --site demo/lab/site.yml test campus lab --profile small
  bin/longhaul --site demo/lab/site.yml sweep run knee
  bin/longhaul --site demo/history/site.yml report --from -30d --to now --out report.pdf
`

// forward joins each connection to the same address on the lab's near host.
func forward(listener net.Listener, network *lab.Lab, address string) {
	for {
		outer, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer outer.Close()
			_ = network.Do("a", func() error { // a refusal shows as a closed connection
				inner, err := net.Dial("tcp", address)
				if err != nil {
					return err
				}
				go func() {
					defer inner.Close()
					_, _ = io.Copy(inner, outer)
				}()
				_, err = io.Copy(outer, inner)
				return err
			})
		}()
	}
}
