package recorder

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/akgl-go/akgl/engine/replay"
	"github.com/akgl-go/akgl/engine/save"
)

// The keys of the state in which a run began.
const (
	initialProfileKey = "initial profile"
	initialWorldKey   = "initial world"
)

// IsActive reports whether r records or plays, and so must be the world's [save.Journal].
func (r *Recorder) IsActive() bool { return r.writer != nil || r.player != nil }

// Read implements [save.Journal]. A replay substitutes the result that it holds
// for key at this point of the run; if it holds none, read runs.
func (r *Recorder) Read(key string, read func() ([]byte, error)) ([]byte, error) {
	result, recorded := replay.Read{Key: key}, false
	if r.player != nil {
		result, recorded = r.player.FindRead(key)
	}
	if !recorded {
		result.Key = key
		result.Data, result.Err = read()
	}
	if r.writer != nil {
		r.writer.AddRead(result)
	}
	return result.Data, result.Err
}

// SyncProfile records the profile as it is, or replaces it with the replay's.
func (r *Recorder) SyncProfile() error {
	if !r.IsActive() || !r.world.HasProfile() {
		return nil
	}
	data, err := r.Read(initialProfileKey, func() ([]byte, error) {
		var profile bytes.Buffer
		err := r.world.ExportProfile(&profile)
		return profile.Bytes(), err
	})
	if err == nil && r.IsPlaying() {
		err = r.world.ImportProfile(bytes.NewReader(data))
	}
	return r.wrapSyncError(initialProfileKey, err)
}

// SyncWorld is [Recorder.SyncProfile] for the world. A replay replaces it only if
// a save was loaded before the engine started, in the recorded run or in this one.
func (r *Recorder) SyncWorld() error {
	if !r.IsActive() {
		return nil
	}
	// The data is a byte that is 1 if a save was loaded, and then the world.
	data, err := r.Read(initialWorldKey, func() ([]byte, error) {
		world := bytes.NewBuffer([]byte{0})
		if r.world.HasLoaded() {
			world.Bytes()[0] = 1
		}
		err := r.world.SaveUnvalidated(world)
		return world.Bytes(), err
	})
	if err == nil && r.IsPlaying() && len(data) > 0 && (data[0] == 1 || r.world.HasLoaded()) {
		err = r.world.LoadUnjournaled(data[1:])
	}
	return r.wrapSyncError(initialWorldKey, err)
}

func (r *Recorder) wrapSyncError(key string, err error) error {
	if err != nil {
		return fmt.Errorf("the replay's %s: %w", key, err)
	}
	return nil
}

// repeatLoads performs the loads that the recorded run made before the next
// tick, and that this run has not: those of a test, a launcher or netplay.
func (r *Recorder) repeatLoads() {
	for read, ok := r.player.NextRead(); ok; read, ok = r.player.NextRead() {
		if r.writer != nil {
			r.writer.AddRead(read)
		}
		if read.Err == nil && strings.HasPrefix(read.Key, save.LoadKeyPrefix) {
			// If this fails, so did the recorded load, or else the next tick's hash differs.
			_ = r.world.LoadUnjournaled(read.Data)
		} else if r.RepeatRead != nil {
			r.RepeatRead(read.Key, read.Data)
		}
	}
}
