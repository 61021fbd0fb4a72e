package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func findRepository(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// mustRun runs a program in dir with more environment, and returns its output.
func mustRun(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(append(os.Environ(), "PWD="+dir), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func goEnv(t *testing.T, name string) string {
	return mustRun(t, findRepository(t), nil, "go", "env", name)
}

// goSettings lets the go command use this machine's caches, and no network.
func goSettings(t *testing.T) []string {
	// This downloads the modules that go mod tidy needs in a new game, if the cache lacks any.
	mustRun(t, findRepository(t), nil, "go", "mod", "tidy", "-diff")
	return []string{"GOCACHE=" + goEnv(t, "GOCACHE"), "GOMODCACHE=" + goEnv(t, "GOMODCACHE"), "GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOWORK=off"}
}
