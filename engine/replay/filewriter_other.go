//go:build !windows

package replay

import "os"

type fileWriter struct{ handle int }

func newFileWriter(f *os.File) fileWriter { return fileWriter{int(f.Fd())} }
