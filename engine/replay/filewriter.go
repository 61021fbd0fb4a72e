package replay

import (
	"io"
	"syscall"
)

// write calls the operating system directly, since os.File allocates: for each
// write on Windows, and for an error everywhere.
func (w fileWriter) write(data []byte) error {
	for len(data) > 0 {
		n, err := syscall.Write(w.handle, data)
		switch {
		case err == syscall.EINTR:
		case err != nil:
			return err
		case n == 0:
			return io.ErrShortWrite
		default:
			data = data[n:]
		}
	}
	return nil
}
