package lab

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

var built = sync.OnceValues(build)

// Binary is the path of longhaul: $LONGHAUL_BINARY, or else the checkout's bin/longhaul, built once a process.
func Binary() (string, error) {
	if path := os.Getenv("LONGHAUL_BINARY"); path != "" {
		return path, nil
	}
	return built()
}

func build() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the checkout: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	// Several packages' tests may get here at once.
	turn := flock.New(filepath.Join(root, "Makefile"))
	if err := turn.Lock(); err != nil {
		return "", err
	}
	defer turn.Close()
	if said, err := exec.Command("make", "-C", root, "build").CombinedOutput(); err != nil {
		return "", fmt.Errorf("make build: %w\n%s", err, said)
	}
	return filepath.Join(root, "bin", "longhaul"), nil
}
