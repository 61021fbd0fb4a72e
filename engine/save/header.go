package save

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/akgl-go/akgl"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/chunk"
	"github.com/akgl-go/akgl/internal/semver"
)

const (
	// magic starts every save. A transfer in text mode changes it.
	magic = "\x89AKGL\r\n\x1a"
	// format is the version of the file format that this package writes.
	format = 1
)

// A Header is the start of a save, which can be read without the rest.
type Header struct {
	Format             int    // the version of the file format
	Engine             string // the version of akgl that wrote it
	Name, Version, URI string // the game's
	Time               time.Time
	Label              string
}

func (e *encoder) writeHeader(now time.Time) {
	w := e.world
	e.uint32(format)
	e.text(akgl.Version)
	e.text(w.game.Name)
	e.text(w.game.Version)
	e.text(w.game.URI)
	nanoseconds := uint64(now.UnixNano())
	e.uint32(uint32(nanoseconds))
	e.uint32(uint32(nanoseconds >> 32))
	label := pool.Text(w.label[:])
	e.uint32(uint32(len(label)))
	e.bytes(label)
}

// ReadHeader reads the header of the save that in holds, and nothing after it.
// Any game's save will do. It fails with [ErrTruncated], [ErrCorrupt],
// [ErrNewerFormat] or the reader's own error.
func ReadHeader(in io.Reader) (Header, error) {
	h, _, err := readHeader(in)
	return h, err
}

// readHeader also returns how many bytes it read.
func readHeader(in io.Reader) (h Header, read int, err error) {
	var start [len(magic)]byte
	read, err = io.ReadFull(in, start[:])
	if !bytes.HasPrefix([]byte(magic), start[:read]) {
		return Header{}, read, newError(ErrCorrupt, "it starts with %q, and a save starts with %q", start[:read], magic)
	}
	if err != nil {
		return Header{}, read, readError(err, read)
	}
	data, n, err := chunk.Read(nil, in)
	if read += n; err != nil {
		return Header{}, read, readError(err, read)
	}
	c := cursor{data: data}
	if h.Format = int(c.uint32()); h.Format > format {
		return Header{}, read, newError(ErrNewerFormat, "it is format %d, and this game reads up to format %d; update the game", h.Format, format)
	}
	h.Engine, h.Name, h.Version, h.URI = string(c.text()), string(c.text()), string(c.text()), string(c.text())
	h.Time = time.Unix(0, int64(c.uint32())|int64(c.uint32())<<32)
	h.Label = string(c.text())
	if c.truncated || len(c.data) > 0 || h.Format < 1 || len(h.Label) > MaxLabel {
		return Header{}, read, newError(ErrCorrupt, "its header is malformed")
	}
	return h, read, nil
}

// readError explains a failure that came after that many bytes of a save.
func readError(err error, read int) error {
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return newError(ErrTruncated, "it ends after %d bytes", read)
	case err == chunk.ErrChecksum:
		return newError(ErrCorrupt, "%v, in the part that ends at byte %d", err, read)
	}
	return err
}

// checkHeader says why g cannot load a save with that header.
func (g Game) checkHeader(h Header) error {
	switch {
	case h.Name != g.Name:
		return newError(ErrOtherGame, "it is from %.200q, and this is %q", h.Name, g.Name)
	case h.URI != g.URI:
		return newError(ErrOtherGame, "its URI is %.200q, and this game's is %q", h.URI, g.URI)
	case !semver.Valid(h.Version) || !semver.Valid(g.Version):
		return newError(ErrBadVersion, "the save is from version %.200q, and this is %q", h.Version, g.Version)
	case !semver.Valid(h.Engine):
		return newError(ErrBadVersion, "the save is from akgl %.200q, and this is %q", h.Engine, akgl.Version)
	case semver.IsOlder(g.Version, h.Version):
		return newError(ErrNewerVersion, "it is from %.200s, and this is %s; update the game", h.Version, g.Version)
	case g.Exact && (h.Version != g.Version || h.Engine != akgl.Version):
		return newError(ErrNotExact, "the save is from %.200s with akgl %.200s, and this is %s with akgl %s", h.Version, h.Engine, g.Version, akgl.Version)
	}
	return nil
}
