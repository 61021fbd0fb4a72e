//go:build unix

package save_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on the size of files makes the kernel truncate a write and then
// refuse the rest, as a full disk does.
func TestFullDiskPreservesPreviousSave(t *testing.T) {
	cmd, path := startChildTest(t, filepath.Join(t.TempDir(), "a.save"))
	if cmd == nil {
		requireNoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: 100_000}))
		assertError(t, newLargeWorld(t).SaveFile(path), syscall.EFBIG, path)
		return
	}
	w := newWorld(t, largeSchema)
	w.spawn("T")
	requireNoError(t, w.SaveFile(path))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	requireNoError(t, w.LoadFile(path))
	assertEqual(t, "the objects", w.pool("T").Len(), 1)
	entries, _ := os.ReadDir(filepath.Dir(path))
	assertEqual(t, "the files left", len(entries), 1)
}
