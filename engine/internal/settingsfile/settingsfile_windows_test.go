package settingsfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestReadWaitsForAnotherProgramsLock(t *testing.T) {
	const expected = "seed = 1\n"
	path := filepath.Join(t.TempDir(), "settings.txt")
	if err := os.WriteFile(path, []byte(expected), 0o600); err != nil {
		t.Fatal(err)
	}
	widePath, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		t.Fatal(err)
	}
	const noSharing = 0
	lock, err := syscall.CreateFile(widePath, syscall.GENERIC_READ, noSharing, nil, syscall.OPEN_EXISTING, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(100*time.Millisecond, func() { _ = syscall.CloseHandle(lock) })
	if actual, err := Read(path); actual != expected || err != nil {
		t.Errorf("actual %q, %v; expected %q", actual, err, expected)
	}
}
