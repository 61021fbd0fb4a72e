package dev

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/akgl-go/akgl/internal/devlink"
)

// launchGame starts the latest executable beside the running game, and ends
// that game once the new one has presented a frame.
func (s *session) launchGame(ctx context.Context, keepsWorld bool) {
	old := s.game
	s.updateCheckpoint(ctx)
	start := devlink.Request{Command: devlink.Start, AssetsDirectory: s.getAssetsDirectory(), Checkpoint: s.checkpoint, Data: s.encodeData()}
	if !keepsWorld {
		start.Checkpoint.World = nil
	}
	next, err := s.waitForLaunch(ctx, start)
	if ctx.Err() != nil {
		next.stop()
		return
	}
	if s.launchErr, s.needsLaunch = err, err != nil; err != nil {
		const hint = "Save a fix, or press Enter in akglgen's terminal to start a new world."
		s.launchErr = fmt.Errorf("%w\n%s", err, hint)
		s.logf("the new build did not start. %s", hint)
	} else {
		s.game, s.checkpoint = next, start.Checkpoint
		elapsed := time.Since(s.changeTime)
		if old.stop(); old != nil && old.executable != s.executable {
			os.Remove(old.executable)
		}
		s.logLaunch(len(start.Checkpoint.World) > 0, elapsed.Milliseconds())
	}
	if err != nil || s.schemaErr != nil || s.buildErr != nil {
		_, _ = s.updateGame(ctx, devlink.Request{}) // It shows the error, and resumes a suspended game.
	}
}

// waitForLaunch starts a process. If that is slow, as when the game hangs in
// its first frame, a change cancels it and becomes s.deferredBatch.
func (s *session) waitForLaunch(ctx context.Context, start devlink.Request) (next *process, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s.launchCount++
	done := make(chan struct{})
	go func() {
		defer close(done)
		next, err = startProcess(ctx, s.executable, filepath.Join(s.directory, strconv.Itoa(s.launchCount)), s.getSavesDirectory(), &s.Options, start)
	}()
	var batches chan changeBatch // nil until the launch counts as slow
	for slow := time.After(replyTimeout); ; {
		select {
		case <-done:
			return next, err
		case <-slow:
			batches = s.watcher.batches
		case batch := <-batches:
			if !s.classifyChanges(batch.paths).isEmpty() {
				s.deferredBatch, batches = &batch, nil
				cancel(errors.New("the game had not presented a frame by the next change"))
			}
		}
	}
}

func (s *session) logLaunch(continued bool, elapsedMillis int64) {
	compileMillis := s.builder.takeCompileTime().Milliseconds()
	switch {
	case !s.hasLaunched:
		s.hasLaunched = true
		s.logf("running; save a file to apply it, press Enter for a new world, or Ctrl+C to quit")
	case continued:
		s.logf("restarted in the same world in %d ms, of which go build took %d ms", elapsedMillis, compileMillis)
	default:
		s.logf("started a new world in %d ms", elapsedMillis)
	}
}

// updateCheckpoint suspends the running game, and takes its world and window.
func (s *session) updateCheckpoint(ctx context.Context) {
	if s.game == nil {
		return
	}
	switch reply, err := s.game.call(ctx, devlink.Request{Command: devlink.Suspend}, replyTimeout); {
	case err != nil:
		s.logf("continuing from the last restart: %v", err)
	case reply.ErrorText != "":
		s.checkpoint.Window = reply.Checkpoint.Window
		s.logf("continuing from the last restart, since the world cannot be saved: %s", reply.ErrorText)
	default:
		s.checkpoint = reply.Checkpoint
	}
}

// getSavesDirectory returns where the game keeps its slots, apart from the
// player's. They last from one run of akglgen dev to the next.
func (s *session) getSavesDirectory() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = s.directory
	}
	return filepath.Join(cache, "akglgen", "dev-"+url.QueryEscape(s.schema.Game.URI))
}
