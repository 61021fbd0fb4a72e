// Package replay stores a run of a game: each tick's input, a check of the world
// after it, and the saves that the run read. docs/save-format.md has the format.
//
// Recording and playing a tick do not allocate. A recording is written as it
// goes, so that it plays up to a panic or a kill.
package replay

import "errors"

// SimulationVersion identifies the engine's simulation and built-in types. A
// replay's hashes hold for one version: increment it in each release that
// changes the result of a tick.
const SimulationVersion = 2

const (
	magic1 = "akgl replay 1\n"
	magic2 = "akgl replay 2\n"
)

// The first byte of each record of format 2.
const (
	tagInput = 'I' // starts a tick
	tagRead  = 'R'
	tagHash  = 'H' // ends a tick; a tick that panicked has none
	tagEnd   = 'E'
)

// The outcomes of a read record.
const (
	readData     = iota // the data follows
	readRepeated        // the offset of earlier data follows
	readFailed          // the error's text follows
	readNotExist        // the same, for an error that matches fs.ErrNotExist
)

// ErrDiverged matches the error for a tick that did not turn out as recorded.
var ErrDiverged = errors.New("the world differs from the recording")

// A Header says what was played, and under which settings.
type Header struct {
	URI     string `json:"uri"`
	Version string `json:"version"`
	// Simulation is the [SimulationVersion] that recorded it. Creating a replay
	// sets it if it is 0.
	Simulation int `json:"simulation"`
	// SchemaDigest and TablesDigest are those of the game's engine.Declaration.
	// SchemaDigest is 0 if neither was recorded.
	SchemaDigest uint64 `json:"schema_digest,omitempty,string"`
	TablesDigest uint64 `json:"tables_digest,omitempty,string"`
	// Properties are those that change the simulation, by name.
	Properties map[string]string `json:"properties"`
}

// A Read is the result of one read from outside the program, such as a save.
type Read struct {
	Key  string
	Data []byte
	Err  error
}
