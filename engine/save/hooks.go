package save

import (
	"bytes"
	"errors"
	"io"

	"github.com/akgl-go/akgl/arena/pool"
)

// Hooks are the services that the engine adds to a world. Each may be nil.
type Hooks struct {
	// Validate appends to message why the world could not be played after loading,
	// or nothing if it could. It must not allocate.
	Validate func(message []byte) []byte
	// Warn logs one line, which it must not keep.
	Warn func(message []byte)
	// Upgrade may edit the pools of a save that is being loaded, before OnMigrate.
	Upgrade func(incoming []*pool.Pool)
	// Journal sees all that the world reads from outside the program.
	Journal Journal
	// Confirmer holds back every write while the world is predicted.
	Confirmer Confirmer
}

// A Journal records what a world reads from slots, files and streams, or
// substitutes what was recorded.
type Journal interface {
	// Read returns the results of read, or those that it had in a recording. key
	// identifies the read within a tick.
	Read(key string, read func() ([]byte, error)) ([]byte, error)
}

// LoadKeyPrefix starts the [Journal] key of each read whose data is a save that
// is then loaded into the world.
const LoadKeyPrefix = "load "

// SetHooks replaces the world's hooks.
func (w *World) SetHooks(hooks Hooks) {
	if w.hooks = hooks; w.profile != nil {
		w.profile.hooks = Hooks{Warn: hooks.Warn, Journal: hooks.Journal}
	}
}

// maxMessageSize is the capacity of the buffer given to Hooks.Validate.
const maxMessageSize = 1024

// validate returns what Hooks.Validate appends to buffer.
func (w *World) validate(buffer []byte) []byte {
	if w.hooks.Validate == nil {
		return buffer
	}
	return w.hooks.Validate(buffer)
}

func (w *World) warn(message []byte) {
	if w.hooks.Warn != nil {
		w.hooks.Warn(message)
	}
}

func (w *World) readJournaled(key string, read func() ([]byte, error)) ([]byte, error) {
	if w.hooks.Journal == nil {
		return read()
	}
	return w.hooks.Journal.Read(key, read)
}

// readSaveBytes returns the bytes that a load would read from in, valid or not.
// With complete set, they include the first byte after the save.
func readSaveBytes(in io.Reader, complete bool) ([]byte, error) {
	var data bytes.Buffer
	err := checkChecksums(io.TeeReader(in, &data))
	if err == nil && complete {
		_, _ = io.CopyN(&data, in, 1) // There should be none.
	}
	return data.Bytes(), filterReadError(err)
}

// filterReadError returns err if it came from the reader, and nil if it is about
// the bytes, since parsing them again gives the same error.
func filterReadError(err error) error {
	if isCorrupt(err) || errors.Is(err, ErrNewerFormat) {
		return nil
	}
	return err
}
