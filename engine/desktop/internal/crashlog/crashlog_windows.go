package crashlog

import (
	"os"
	"syscall"
)

// openForAppend lets other processes rename or delete the file while it is open.
func openForAppend(path string) (*os.File, error) {
	const shareMode = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
	widePath, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(widePath, syscall.FILE_APPEND_DATA|syscall.SYNCHRONIZE, shareMode, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// writeUnbuffered bypasses [os.File.Write], which allocates through a sync.Pool.
func writeUnbuffered(file *os.File, text []byte) {
	_, _ = syscall.Write(syscall.Handle(file.Fd()), text)
}

// hasStandardError is false in a GUI program that was started from Explorer.
func hasStandardError() bool {
	_, err := syscall.GetFileType(syscall.Stderr)
	return err == nil
}
