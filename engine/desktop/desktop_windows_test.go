//go:build cgo

package desktop_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/akgl-go/akgl/internal/win32test"
)

const (
	wmGetText         = 0x0d
	wmClose           = 0x10
	wmQueryEndSession = 0x11
	wmEndSession      = 0x16
)

// copyAsGUIProgram returns a copy of the test binary as -H windowsgui links it.
func copyAsGUIProgram(t *testing.T) string {
	executable, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	const headerPointerOffset, subsystemOffset, subsystemGUI = 0x3c, 92, 2
	executable[binary.LittleEndian.Uint32(executable[headerPointerOffset:])+subsystemOffset] = subsystemGUI
	path := filepath.Join(t.TempDir(), "game.exe")
	if err := os.WriteFile(path, executable, 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

// listWindows returns the children of parent, or the top-level windows if parent is 0.
func listWindows(parent uintptr) (windows []uintptr) {
	for window := uintptr(0); ; windows = append(windows, window) {
		if window = win32test.Call("user32", "FindWindowExW", parent, window, 0, 0); window == 0 {
			return windows
		}
	}
}

func readWindowText(window uintptr) string {
	text := make([]uint16, 4096)
	win32test.Call("user32", "SendMessageW", window, wmGetText, uintptr(len(text)), uintptr(unsafe.Pointer(&text[0])))
	return syscall.UTF16ToString(text)
}

func getProcessID(window uintptr) (id uint32) {
	win32test.Call("user32", "GetWindowThreadProcessId", window, uintptr(unsafe.Pointer(&id)))
	return id
}

// dismissMessageBox waits for the game's message box, closes it, and returns its text.
func dismissMessageBox(t *testing.T) string {
	t.Helper()
	class, _ := syscall.UTF16PtrFromString("#32770")
	title, _ := syscall.UTF16PtrFromString("Engine tests")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		box := win32test.Call("user32", "FindWindowW", uintptr(unsafe.Pointer(class)), uintptr(unsafe.Pointer(title)))
		if box == 0 || win32test.Call("user32", "IsWindowVisible", box) == 0 {
			continue
		}
		var text strings.Builder
		for _, control := range listWindows(box) {
			text.WriteString(readWindowText(control))
		}
		monitor, err := os.FindProcess(int(getProcessID(box)))
		if err != nil {
			t.Fatal(err)
		}
		win32test.Call("user32", "PostMessageW", box, wmClose, 0, 0)
		_, _ = monitor.Wait() // Only its exit matters.
		return text.String()
	}
	t.Fatal("no message box appeared")
	return ""
}

func TestFailuresOfAGUIProgramShowAMessageBox(t *testing.T) {
	executable := copyAsGUIProgram(t)
	for name, expected := range listFailures() {
		cmd := newGameCommand(t, name)
		cmd.Path = executable
		if err := cmd.Run(); err == nil {
			t.Fatalf("%s: the game did not fail", name)
		}
		if actual := dismissMessageBox(t); !strings.Contains(actual, expected) || !strings.Contains(actual, "log.txt") {
			t.Errorf("%s: the message box says %q, expected %q and the log's path", name, actual, expected)
		}
	}
}

// Windows notifies each top-level window in turn, and then terminates the process.
func TestLogOffRunsOnCloseRequestAndClose(t *testing.T) {
	for _, reversed := range []bool{false, true} {
		directory := t.TempDir()
		reportPath := filepath.Join(directory, "report.json")
		cmd := newGameCommand(t, "idle", "AKGL_SAVES_FOLDER="+directory, "AKGL_REPORT="+reportPath)
		startUntilReady(t, cmd)
		windows := slices.DeleteFunc(listWindows(0), func(window uintptr) bool { return int(getProcessID(window)) != cmd.Process.Pid })
		if reversed {
			slices.Reverse(windows)
		}
		for _, window := range windows {
			if win32test.Call("user32", "SendMessageW", window, wmQueryEndSession, 0, 0) == 0 {
				t.Error("a window refused to end the session")
			}
		}
		for _, window := range windows {
			win32test.Call("user32", "SendMessageW", window, wmEndSession, 1, 0)
		}
		_, _ = cmd.Process.Kill(), cmd.Wait() // It has normally exited.
		assertFileContains(t, filepath.Join(directory, "log.txt"), "close requested")
		assertFileContains(t, reportPath, "Engine tests")
	}
}
