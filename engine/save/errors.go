package save

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
)

// The reasons for refusing a save, for [errors.Is]. The text of an error adds
// the values that disagree.
var (
	// ErrTruncated is an incomplete save.
	ErrTruncated = errors.New("the save is truncated")
	// ErrCorrupt is a file with invalid contents, or is no save at all.
	ErrCorrupt = errors.New("the save is corrupt")
	// ErrNewerFormat is a save in a file format from a later akgl.
	ErrNewerFormat = errors.New("the save is in a newer format")
	// ErrOtherGame is a save whose game has another name or URI.
	ErrOtherGame = errors.New("the save is from another game")
	// ErrBadVersion is a version of the game or of akgl that is not semver.
	ErrBadVersion = errors.New("a version is not semver")
	// ErrNewerVersion is a save from a later version of the game.
	ErrNewerVersion = errors.New("the save is from a newer version of the game")
	// ErrNotExact is a save from another version, under "saves: exact".
	ErrNotExact = errors.New("the game loads only saves of its own version")
	// ErrIncompatible is a save with data that the schema cannot hold. If
	// the cause is too many objects, the error also matches [pool.ErrFull].
	ErrIncompatible = errors.New("the save does not fit this game")
	// ErrMissingAsset is a reference to an asset that is not loaded.
	ErrMissingAsset = errors.New("an asset is missing")
)

// ErrInvalidValue is why a world cannot be saved: a field holds something that
// no load would accept, such as a number that is no value of its enum, or that
// the next tick would fail on, such as a NaN in a body.
var ErrInvalidValue = errors.New("the world cannot be saved")

func newError(reason error, format string, args ...any) error {
	return fmt.Errorf("%w: %w", reason, fmt.Errorf(format, args...))
}

// wrapValueError describes an invalid value in the object of that type and slot.
func wrapValueError(reason error, typeName string, slot uint32, valueErr *rows.ValueError) error {
	return newError(reason, "%s%s in slot %d: %s", typeName, valueErr.Path, slot, valueErr.Cause())
}

// A missingAsset is filled in ahead of time, as a copy must not allocate.
type missingAsset struct {
	typeName string
	name     []byte
	buffer   [pool.MaxNameLength]byte
}

func (e *missingAsset) describe(typeName string, name []byte) error {
	e.typeName, e.name = typeName, append(e.buffer[:0], name...)
	return e
}

func (e *missingAsset) Error() string {
	return ErrMissingAsset.Error() + ": no " + e.typeName + " named " + strconv.Quote(string(e.name)) + " is loaded"
}

func (e *missingAsset) Unwrap() error { return ErrMissingAsset }
