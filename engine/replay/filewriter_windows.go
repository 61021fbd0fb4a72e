package replay

import (
	"os"
	"syscall"
)

type fileWriter struct{ handle syscall.Handle }

func newFileWriter(f *os.File) fileWriter { return fileWriter{syscall.Handle(f.Fd())} }
