// Package devlink is the protocol between akglgen dev and the game that it runs.
//
// The two exchange gob values over a Unix domain socket in a private directory.
// The game answers each [Request] with one [Reply], after it has presented a
// frame that shows the result. Closing the connection ends the game.
package devlink

import (
	"image"

	"github.com/akgl-go/akgl/engine/locale"
)

const (
	// BuildTag compiles the game's side of the protocol into packages engine and save.
	BuildTag = "akgldev"
	// SocketVariable is the environment variable that holds the socket's path.
	SocketVariable = "AKGLDEV_SOCKET"
	// SavesVariable is the environment variable that holds the directory which
	// replaces the player's save directory.
	SavesVariable = "AKGLDEV_SAVES"
)

// A Command is what a [Request] asks for.
type Command int

// The commands.
const (
	// Start is the first request. It has AssetsDirectory, Data, and the
	// Checkpoint to continue from, if any.
	Start Command = iota
	// Update applies ChangedAssets and Data, shows ErrorText, and resumes ticks.
	Update
	// Suspend stops ticks until the next Update, and replies with a Checkpoint.
	Suspend
)

// A Request goes from akglgen to the game.
type Request struct {
	ID      int
	Command Command

	AssetsDirectory string
	Checkpoint      Checkpoint

	ChangedAssets []string // relative to AssetsDirectory, with slashes
	Data          *Data    // nil if unchanged
	ErrorText     string   // shown over the game; empty to show none
}

// Data is what the generator compiles from sheets. A game that was built from
// another schema ignores the tables.
type Data struct {
	SchemaDigest, TablesDigest uint64
	TableMemory                []byte
	Strings                    *locale.Table // nil without a strings: block
}

// A Checkpoint is what one process hands to the next.
type Checkpoint struct {
	World, Profile []byte // saves; empty for a new world
	Window         Window
}

// A Window is the state of the game's window. Its Size is zero if there is none.
type Window struct {
	Position, Size       image.Point
	Fullscreen, Overlaid bool
}

// A Reply goes from the game to akglgen.
type Reply struct {
	ID         int // of the request
	Checkpoint Checkpoint
	// NeedsRestart is set if a change cannot be applied to the running process.
	NeedsRestart bool
	// NeedsBuild is set if the strings no longer fit the compiled code.
	NeedsBuild bool
	// ErrorText says which assets do not load, or why the world cannot be saved.
	ErrorText string
}
