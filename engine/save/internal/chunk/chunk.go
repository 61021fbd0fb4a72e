// Package chunk frames a stream of bytes, so that it is written a piece at a
// time and a reader tells a corrupt stream from a truncated one.
//
// A chunk is its length, that length with every bit flipped, its bytes, and the
// CRC-32 of all the stream's bytes so far. An empty chunk ends the stream.
package chunk

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

// The bytes that come before and after a chunk's own.
const (
	Head = 8
	Tail = 4
)

// ErrChecksum reports a chunk whose length or checksum is wrong.
var ErrChecksum = errors.New("a checksum does not match")

// Seal fills in the first [Head] and last [Tail] bytes of chunk. sum is what it
// returned for the previous chunk of the stream, or 0.
func Seal(chunk []byte, sum uint32) uint32 {
	contents := chunk[Head : len(chunk)-Tail]
	sum = crc32.Update(sum, crc32.IEEETable, contents)
	binary.LittleEndian.PutUint32(chunk, uint32(len(contents)))
	binary.LittleEndian.PutUint32(chunk[4:], ^uint32(len(contents)))
	binary.LittleEndian.PutUint32(chunk[len(chunk)-Tail:], sum)
	return sum
}

// IsEnd reports whether data has the form of the empty chunk that ends a stream.
func IsEnd(data []byte) bool {
	return len(data) == Head+Tail && string(data[:Head]) == "\x00\x00\x00\x00\xff\xff\xff\xff"
}

// maxReadSize bounds the memory that is allocated ahead of the bytes received.
const maxReadSize = 1 << 20

// Read appends the contents of one stream to data, and reads nothing after it.
// It fails with [ErrChecksum], [io.ErrUnexpectedEOF] or in's own error, and then
// too reports how many bytes it read.
func Read(data []byte, in io.Reader) (_ []byte, read int, err error) {
	var sum uint32
	for {
		start := len(data)
		if data, err = fill(data, in, Head); err != nil {
			return nil, read + len(data) - start, err
		}
		read += Head
		length := binary.LittleEndian.Uint32(data[start:])
		if length != ^binary.LittleEndian.Uint32(data[start+4:]) || length > 1<<30 {
			return nil, read, ErrChecksum
		}
		data, err = fill(data[:start], in, int(length)+Tail)
		if read += len(data) - start; err != nil {
			return nil, read, err
		}
		end := len(data) - Tail
		if sum = crc32.Update(sum, crc32.IEEETable, data[start:end]); sum != binary.LittleEndian.Uint32(data[end:]) {
			return nil, read, ErrChecksum
		}
		if data = data[:end]; length == 0 {
			return data, read, nil
		}
	}
}

// fill appends the next n bytes of in to data, or as many as there are.
func fill(data []byte, in io.Reader, n int) ([]byte, error) {
	for n > 0 {
		requestSize := min(n, maxReadSize)
		if cap(data)-len(data) < requestSize {
			data = slices.Grow(data, max(requestSize, len(data)))
		}
		readSize, err := io.ReadFull(in, data[len(data):len(data)+requestSize])
		data, n = data[:len(data)+readSize], n-readSize
		if err == io.EOF {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return data, err
		}
	}
	return data, nil
}
