package save

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/chunk"
)

// A chunkWriter gathers the bytes of a save, and passes them on a buffer at a time:
// as chunks to a writer, or else to a hash.
type chunkWriter struct {
	buffer []byte // a chunk's header, and then the buffered bytes
	out    io.Writer
	sum    uint32
	err    error // the first; later bytes are discarded
	hasher xxh3.Hasher
}

// chunkSize is the usual size of a chunk: few writes, yet still in cache.
const chunkSize = 32 << 10

// init sizes the buffer for a reservation of largest bytes.
func (s *chunkWriter) init(largest int) {
	crc32.ChecksumIEEE(nil) // The first call allocates the tables, which a save must not.
	s.buffer = make([]byte, chunk.Head, chunk.Head+max(largest, chunkSize)+chunk.Tail)
}

func (s *chunkWriter) start(out io.Writer) {
	s.buffer, s.out, s.sum, s.err = s.buffer[:chunk.Head], out, 0, nil
}

func (s *chunkWriter) getFreeSize() int { return cap(s.buffer) - len(s.buffer) - chunk.Tail }

// reserve returns the next n bytes, for the caller to fill.
func (s *chunkWriter) reserve(n int) []byte {
	if n > s.getFreeSize() {
		s.flush()
	}
	start := len(s.buffer)
	s.buffer = s.buffer[:start+n]
	return s.buffer[start:]
}

func (s *chunkWriter) uint32(v uint32) { binary.LittleEndian.PutUint32(s.reserve(4), v) }

func (s *chunkWriter) bytes(b []byte) {
	for len(b) > s.getFreeSize() {
		b = b[copy(s.reserve(s.getFreeSize()), b):]
		s.flush()
	}
	copy(s.reserve(len(b)), b)
}

func (s *chunkWriter) text(text string) {
	s.uint32(uint32(len(text)))
	s.bytes(unsafe.Slice(unsafe.StringData(text), len(text)))
}

func (s *chunkWriter) name(name []byte) {
	entry := s.reserve(1 + len(name))
	entry[0] = byte(copy(entry[1:], name))
}

func (s *chunkWriter) flush() {
	if s.out == nil {
		s.hasher.Write(s.buffer[chunk.Head:])
	} else {
		complete := s.buffer[:len(s.buffer)+chunk.Tail]
		s.sum = chunk.Seal(complete, s.sum)
		s.write(complete)
	}
	s.buffer = s.buffer[:chunk.Head]
}

func (s *chunkWriter) write(b []byte) {
	if s.err != nil {
		return
	}
	var n int
	if n, s.err = s.out.Write(b); s.err == nil && n < len(b) {
		s.err = io.ErrShortWrite
	}
}

// endStream writes what is gathered, and the empty chunk that ends a stream.
func (s *chunkWriter) endStream() {
	if len(s.buffer) > chunk.Head {
		s.flush()
	}
	s.flush()
	s.sum = 0
}

// A cursor reads what a chunkWriter wrote. Past the end it returns zeros and sets truncated.
type cursor struct {
	data      []byte
	truncated bool
}

// take returns the next n items of that size, without copying them.
func (c *cursor) take(n, size int) []byte {
	length := uint64(uint32(n)) * uint64(size)
	if length > uint64(len(c.data)) {
		c.data, c.truncated = nil, true
		return nil
	}
	taken := c.data[:length:length]
	c.data = c.data[length:]
	return taken
}

func (c *cursor) uint32() uint32 {
	if v := c.uint32s(1); len(v) == 1 {
		return v[0]
	}
	return 0
}

func (c *cursor) uint32s(n int) []uint32 { return view[uint32](c.take(n, 4)) }

func (c *cursor) text() []byte { return c.take(int(c.uint32()), 1) }

func (c *cursor) name() []byte {
	if length := c.take(1, 1); len(length) == 1 {
		return c.take(int(length[0]), 1)
	}
	return nil
}

// A record is something that a save holds just as memory does.
type record interface {
	byte | uint32 | run | pool.Handle
}

// view returns the same memory as a slice of another type.
func view[To, From record](from []From) []To {
	var a From
	var b To
	n := uintptr(len(from)) * unsafe.Sizeof(a) / unsafe.Sizeof(b)
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&from[0])), n)
}
