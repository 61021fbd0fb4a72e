package enginetest

import (
	"os"
	"os/exec"
	"testing"
)

// CheckDeterminism fails the test if code that a tick can reach may differ
// between runs or processors. It runs "go tool akglgen determinism" on the
// package being tested, so the analyzer is not linked into the test or the game.
// It skips the test on a machine that has no go command.
func CheckDeterminism(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("checking determinism needs the go command")
	}
	command := exec.Command("go", "tool", "akglgen", "determinism")
	// The findings do not depend on the target, and the host's packages are already built.
	command.Env = append(os.Environ(), "GOOS=", "GOARCH=", "GOAMD64=")
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("go tool akglgen determinism: %v\n%s", err, output)
	}
}
