package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"time"
)

// retryTimeout is how long an operation waits for another program, such as a
// virus scanner, to close the file. Only Windows refuses operations for that.
const retryTimeout = 2 * time.Second

// retry repeats operation, with exponential backoff, while isTransient accepts
// its error and timeout has not passed. It returns the last error.
func retry(timeout time.Duration, isTransient func(error) bool, operation func() error) error {
	deadline := time.Now().Add(timeout)
	for delay := time.Millisecond; ; delay = min(2*delay, 50*time.Millisecond) {
		if err := operation(); err == nil || !isTransient(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(delay)
	}
}

func retryWhileInUse(operation func() error) error { return retry(retryTimeout, isInUse, operation) }

// Open is [os.Open], retried briefly while another program has the file locked.
func Open(path string) (f *os.File, err error) {
	err = retryWhileInUse(func() error {
		f, err = os.Open(path)
		return err
	})
	return f, err
}

// Rename is [os.Rename], retried briefly while another program has either file open.
func Rename(oldPath, newPath string) error {
	return retryWhileInUse(func() error { return os.Rename(oldPath, newPath) })
}

// Remove is [os.Remove], retried briefly while another program has the file
// open. A file that does not exist is no error.
func Remove(path string) error {
	if err := retryWhileInUse(func() error { return os.Remove(path) }); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
