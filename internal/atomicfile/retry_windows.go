package atomicfile

import (
	"errors"

	"golang.org/x/sys/windows"
)

// isInUse reports whether err may mean that another program has the file open.
// Replacing an open file fails with ERROR_ACCESS_DENIED.
func isInUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_USER_MAPPED_FILE)
}
