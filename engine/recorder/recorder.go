// Package recorder records a game's ticks to a replay file, and plays them from
// one. Package replay has the file format. Games use it through the record and
// replay properties.
package recorder

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/replay"
	"github.com/akgl-go/akgl/engine/save"
)

// SimulationProperties returns the names of the properties that change what a
// tick does. A replay stores their values.
func ListSimulationProperties() []string {
	return []string{"tick_rate", "seed", "physics.backend", "physics.gravity", "physics.fall", "physics.max_slope", "physics.sleep", "physics.substeps"}
}

// A Recorder records one world's ticks, plays them, both or neither. Only
// starting, closing and the recording or repeating of a load allocate.
type Recorder struct {
	// RepeatRead, if set, receives each of the replay's reads between two ticks
	// that is not a load, and that this run has not made.
	RepeatRead func(key string, data []byte)

	// SchemaDigest and TablesDigest describe this build. Set them before starting.
	SchemaDigest, TablesDigest uint64

	world        *save.World
	properties   *flag.FlagSet
	writer       *replay.Recorder
	player       *replay.Player
	playbackPath string
}

// New returns an idle Recorder. properties must have the [ListSimulationProperties].
func New(world *save.World, properties *flag.FlagSet) *Recorder {
	return &Recorder{world: world, properties: properties}
}

// StartPlayback opens the replay at path, and sets the simulation properties to
// its values.
func (r *Recorder) StartPlayback(path string) (err error) {
	if r.player, err = replay.Open(path); err != nil {
		return err
	}
	r.playbackPath = path
	if uri, expected := r.player.Header.URI, r.world.Game().URI; uri != expected {
		return fmt.Errorf("%s: the replay is of the game %q, and this is %q", path, uri, expected)
	}
	for _, name := range ListSimulationProperties() {
		value, recorded := r.player.Header.Properties[name]
		if !recorded { // The property is newer than the replay.
			continue
		}
		if err := r.properties.Set(name, value); err != nil {
			return fmt.Errorf("%s: the replay's %s is corrupt: %w", path, name, err)
		}
	}
	return nil
}

// PrepareRecording keeps what the game reads from now on, for [Recorder.StartRecording].
func (r *Recorder) PrepareRecording() {
	if r.writer == nil {
		r.writer = replay.NewRecorder()
	}
}

// StartRecording creates a replay at path, replacing any file there.
func (r *Recorder) StartRecording(path string) error {
	if isSameFile(path, r.playbackPath) {
		return fmt.Errorf("%s: recording would overwrite the replay being played; record to another file", path)
	}
	identity := r.world.Game()
	header := replay.Header{
		URI: identity.URI, Version: identity.Version, SchemaDigest: r.SchemaDigest, TablesDigest: r.TablesDigest,
		Properties: map[string]string{},
	}
	for _, name := range ListSimulationProperties() {
		header.Properties[name] = r.properties.Lookup(name).Value.String()
	}
	r.PrepareRecording()
	return r.writer.Create(path, header)
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// IsPlaying reports whether the input comes from a replay.
func (r *Recorder) IsPlaying() bool { return r.player != nil }

// ReadInput sets in to the next input of the replay, after any load that precedes
// it. It returns [io.EOF] after the last tick.
func (r *Recorder) ReadInput(in *input.State) error {
	r.repeatLoads()
	_, err := r.player.Next(in)
	return err
}

// HasPendingReads reports whether the next [Recorder.ReadInput] may load a save.
func (r *Recorder) HasPendingReads() bool { return r.player.HasRead() }

// IsTruncated reports whether the replay ended without its end record.
func (r *Recorder) IsTruncated() bool { return r.player.IsTruncated() }

// CheckTick compares the world with the replay, after the tick whose input was
// read last. quit is whether the game has quit.
func (r *Recorder) CheckTick(quit bool) error {
	err := r.player.Check(r.world.Hash(), quit)
	if err == nil {
		return nil
	}
	if recorded := r.player.Header.SchemaDigest; recorded != 0 && recorded != r.SchemaDigest {
		return fmt.Errorf("%w; it was recorded with another schema (digest %016x, now %016x)", err, recorded, r.SchemaDigest)
	}
	return errors.Join(err, r.CheckTables())
}

// CheckTables returns an error if the replay being played was recorded with other
// data tables. Its ticks may still match, if they read no changed value.
func (r *Recorder) CheckTables() error {
	if header := &r.player.Header; header.SchemaDigest != 0 && header.TablesDigest != r.TablesDigest {
		return fmt.Errorf("%s: the replay was recorded with other data tables (digest %016x, now %016x); restore the sheets, or record it again",
			r.playbackPath, header.TablesDigest, r.TablesDigest)
	}
	return nil
}

// BeginTick records the input of a tick that is about to run, if recording.
func (r *Recorder) BeginTick(in *input.State) {
	if r.writer != nil {
		r.writer.BeginTick(in)
	}
}

// EndTick records the world's hash after that tick, if recording.
func (r *Recorder) EndTick() {
	if r.writer != nil {
		r.writer.EndTick(r.world.Hash())
	}
}

// RecordTick records a whole tick that ran earlier, if recording: its input, and
// the world's hash after it.
func (r *Recorder) RecordTick(in *input.State, hash uint64) {
	if r.writer != nil {
		r.writer.Add(in, false, hash)
	}
}

// Close closes the files, and returns any error in writing the recording.
func (r *Recorder) Close() (err error) {
	if r.writer != nil {
		err = r.writer.Close()
	}
	if r.player != nil {
		err = errors.Join(err, r.player.Close())
	}
	return err
}
