package crashlog

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestFindFailure(t *testing.T) {
	for _, test := range []struct {
		text, expected string
		isFatal        bool
	}{
		{"", "", false},
		{"header\nwarning\n12:00 no such level\n", "12:00 no such level", false},
		{"header\nfatal error: first\nsecond\n\n12:00 first\n", "fatal error: first\nsecond", true},
		{"header\nfatal error: old\n\npanic: new\n\ngoroutine 1 [running]:\n", "panic: new", true},
	} {
		if actual, isFatal := FindFailure([]byte(test.text)); actual != test.expected || isFatal != test.isFatal {
			t.Errorf("%q gave %q, %v; expected %q, %v", test.text, actual, isFatal, test.expected, test.isFatal)
		}
	}
}

func TestLogRotatesIsBoundedAndDoesNotAllocate(t *testing.T) {
	directory := filepath.Join(t.TempDir(), "game")
	t.Cleanup(func() { _, _ = debug.SetCrashOutput(nil, debug.CrashOptions{}), processLog.file.Close() })
	first := New(io.Discard)
	_, _ = first.Write([]byte("early warning\n"))
	first.Open(directory, "Game", "1.0.0")

	second, line := New(io.Discard), bytes.Repeat([]byte("warning\n"), 1<<10)
	second.Open(directory, "Game", "1.0.1")
	alloctest.None(t, func() {
		for range 1000 {
			_, _ = second.Write(line)
		}
	})
	WriteFatal(errors.New("the cause"))

	previous, previousErr := os.ReadFile(filepath.Join(directory, PreviousFileName))
	current, currentErr := os.ReadFile(filepath.Join(directory, FileName))
	if err := errors.Join(previousErr, currentErr); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(string(previous), "Game 1.0.0 (akgl ") || !strings.HasSuffix(string(previous), "\nearly warning\n") {
		t.Errorf("the previous log is %q", previous)
	}
	if len(current) > maxWarningBytes+2*len(line) || !strings.HasSuffix(string(current), string(truncationNotice)+"fatal error: the cause\n\n") {
		t.Errorf("the log has %d bytes and ends in %q", len(current), current[max(0, len(current)-100):])
	}
}
