package engine

import (
	"os"
	"path/filepath"
)

// removeDirectory is [os.RemoveAll], except that it first removes the files of
// directory by path: Wine 8 lacks the call that RemoveAll removes files with.
func removeDirectory(directory string) error {
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(directory, entry.Name())) // RemoveAll reports what is left.
	}
	return os.RemoveAll(directory)
}
