package save_test

import (
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestSlotOperationsWaitForAnotherProgramToCloseTheFile(t *testing.T) {
	w, directory := newAllKindsWorld(t), t.TempDir()
	w.SetDirectory(directory)
	requireNoError(t, w.SaveSlot("one"))
	path, err := syscall.UTF16PtrFromString(filepath.Join(directory, "one.save"))
	requireNoError(t, err)
	for _, operation := range []func(string) error{w.SaveSlot, w.LoadSlot, w.DeleteSlot} {
		const noSharing = 0
		handle, err := syscall.CreateFile(path, syscall.GENERIC_READ, noSharing, nil, syscall.OPEN_EXISTING, 0, 0)
		requireNoError(t, err)
		time.AfterFunc(100*time.Millisecond, func() { syscall.CloseHandle(handle) })
		requireNoError(t, operation("one"))
	}
}
