package netplay

import (
	"encoding/binary"
	"math"
)

// A reader parses a payload. After a read past the end it returns zeros, so the
// caller checks failed only once.
type reader struct {
	data   []byte
	failed bool
}

// maxNumber bounds every number in a payload, so that sums cannot overflow.
const maxNumber = math.MaxInt64 >> 24

func appendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func (r *reader) readNumber() int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n > maxNumber {
		r.data, r.failed = nil, true
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

// readBytes returns nil if fewer than count bytes remain.
func (r *reader) readBytes(count int) (b []byte) {
	if count > len(r.data) {
		r.data, r.failed = nil, true
		return nil
	}
	b, r.data = r.data[:count], r.data[count:]
	return b
}
