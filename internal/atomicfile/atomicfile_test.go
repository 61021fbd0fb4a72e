//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func requireNoError(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	directory := t.TempDir()
	target, link := filepath.Join(directory, "target"), filepath.Join(directory, "link")
	requireNoError(t, os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link), WriteBytes(link, []byte("new")))
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	if string(data) != "new" || info.Mode() != 0o600 {
		t.Errorf("the link's target holds %q with mode %v", data, info.Mode())
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept")
	requireNoError(t, os.WriteFile(path, []byte("old"), 0o444))
	err := WriteBytes(path, []byte("new"))
	if data, _ := os.ReadFile(path); string(data) != "old" || !errors.Is(err, os.ErrPermission) {
		t.Errorf("the file holds %q after %v", data, err)
	}
}

func TestAFailedWriteKeepsTheFileAndRemovesOnlyStaleTemporaryFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	long := time.Now().Add(-2 * staleAge)
	for _, name := range []string{"a", ".a.tmp00000001", ".a.tmp00000002", ".a.tmp-mine"} {
		requireNoError(t, os.WriteFile(name, []byte("old"), 0o666), os.Chtimes(name, long, long))
	}
	requireNoError(t, os.Chtimes(".a.tmp00000002", time.Now(), time.Now()))
	failure := errors.New("disk full")
	err := Write("a", func(w io.Writer) error { io.WriteString(w, "half"); return failure })
	if data, _ := os.ReadFile("a"); !errors.Is(err, failure) || !strings.HasPrefix(err.Error(), "a: ") || string(data) != "old" {
		t.Errorf("actual error %v, and the file holds %q", err, data)
	}
	if left, _ := filepath.Glob("*"); !slices.Equal(left, []string{".a.tmp-mine", ".a.tmp00000002", "a"}) {
		t.Errorf("the directory holds %v", left)
	}
}
