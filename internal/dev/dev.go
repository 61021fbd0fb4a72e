// Package dev is akglgen dev: it runs a game, and applies each change to the
// game's files as it is saved.
//
// Assets and sheets are sent to the running process. A change to the code or
// the schema builds another process, which takes over the world through a save.
// The old process ends only after the new one has presented a frame, so any
// failure leaves the last good version running.
package dev

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/akgl-go/akgl/internal/devlink"
	"github.com/akgl-go/akgl/schema"
)

// Options describe a game for [Run].
type Options struct {
	SchemaFile    string
	MainDirectory string   // of the main package
	Arguments     []string // of the game
	// NewWorld restarts the game in a new world each time that it delivers.
	NewWorld <-chan struct{}
	// Stdout takes the progress messages and the game's output, and Stderr the game's errors.
	Stdout, Stderr io.Writer
}

// A session is the state of one [Run]. Only Run's goroutine uses it.
type session struct {
	Options
	directory string // private: holds the executables and the sockets
	watcher   *watcher
	builder   builder

	schema *schema.Schema // the last valid one
	// Each of these errors is shown until its step next succeeds.
	schemaErr, buildErr, launchErr error

	needsGenerate, needsBuild bool
	buildResults              chan buildResult // nil unless a job is running
	changeTime                time.Time        // of the latest change to the code or the schema

	executable    string   // the latest that compiled
	needsLaunch   bool     // the game must be started from executable
	game          *process // nil if none is running
	launchCount   int      // of attempts
	hasLaunched   bool
	deferredBatch *changeBatch       // arrived during a launch
	checkpoint    devlink.Checkpoint // the latest, from which a crashed game continues
}

// Run runs the game until the player quits it or ctx is canceled. It returns an
// error only if it cannot start; the game's own errors are shown, and it waits
// for the next change. When it returns, no process that it started is running.
func Run(ctx context.Context, o Options) (err error) {
	s := &session{Options: o, needsGenerate: true, needsBuild: true}
	if s.schema, s.schemaErr = schema.Load(o.SchemaFile); s.schemaErr != nil && !errors.As(s.schemaErr, new(schema.Diagnostics)) {
		return s.schemaErr
	}
	if s.schema != nil && s.schema.Engine == nil {
		return fmt.Errorf("%s has no engine: block, so there is no game loop to reload in; use go generate and go run", o.SchemaFile)
	}
	if s.directory, err = os.MkdirTemp("", "akgldev"); err != nil {
		return err
	}
	defer os.RemoveAll(s.directory)
	s.builder.directory = s.directory
	if err := s.builder.configure(ctx, o.MainDirectory); err != nil {
		return err
	}
	if s.watcher, err = newWatcher(s.builder.moduleDirectory); err != nil {
		return err
	}
	defer s.watcher.close()
	s.watchSchemaFiles()

	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		if cancel(); s.buildResults != nil {
			<-s.buildResults
		}
		s.game.stop()
	}()
	s.logError(s.schemaErr)
	s.logf("building; the first build also compiles the OpenGL and sound bindings, which takes a minute or two")
	return s.runLoop(ctx)
}

func (s *session) runLoop(ctx context.Context) error {
	for {
		for s.deferredBatch != nil {
			batch := *s.deferredBatch
			s.deferredBatch = nil
			s.applyChanges(ctx, batch)
		}
		s.startJob(ctx)
		select {
		case <-ctx.Done():
			return nil
		case batch := <-s.watcher.batches:
			s.applyChanges(ctx, batch)
		case result := <-s.buildResults:
			s.finishJob(ctx, result)
		case <-s.NewWorld:
			if s.executable != "" {
				s.changeTime = time.Now()
				s.launchGame(ctx, false)
			}
		case <-s.game.getExitChannel():
			err := s.game.exitErr
			if s.game.stop(); err == nil || ctx.Err() != nil {
				return nil
			}
			s.game, s.needsLaunch = nil, true
			s.logf("the game failed (%v); the next change continues from the last restart", err)
		}
	}
}

func (s *session) logf(format string, args ...any) {
	fmt.Fprintf(s.Stdout, "akglgen dev: "+format+"\n", args...)
}

func (s *session) logError(err error) {
	if err != nil {
		fmt.Fprintln(s.Stderr, err) // Each line starts with its file, for editors.
	}
}

// resolvePath returns the absolute path of a slashed name beside the schema.
func (s *session) resolvePath(name string) string {
	path, _ := filepath.Abs(filepath.Join(filepath.Dir(s.SchemaFile), filepath.FromSlash(name))) // Run has already used the working directory.
	return path
}

func (s *session) getAssetsDirectory() string {
	if s.schema == nil || s.schema.Assets.Directory == "" {
		return ""
	}
	return s.resolvePath(s.schema.Assets.Directory)
}

// listSheetPaths returns a sheet's path and, if that is a symbolic link, its target.
func (s *session) listSheetPaths(name string) []string {
	path := s.resolvePath(name)
	if _, err := os.Readlink(path); err == nil {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return []string{path, target}
		}
	}
	return []string{path}
}

func (s *session) watchSchemaFiles() {
	s.watcher.addDirectory(s.resolvePath("."))
	if directory := s.getAssetsDirectory(); directory != "" {
		s.watcher.addTree(directory)
	}
	if s.schema != nil {
		for _, name := range s.schema.SheetFiles {
			for _, path := range s.listSheetPaths(name) {
				s.watcher.addDirectory(filepath.Dir(path))
			}
		}
	}
}

// applyChanges sends what the running game can reload, and schedules the rest.
func (s *session) applyChanges(ctx context.Context, batch changeBatch) {
	for _, err := range batch.errs {
		s.logf("some changes may be missed: %v", err)
	}
	changes := s.classifyChanges(batch.paths)
	if changes.code || changes.schema {
		s.scheduleBuild(batch.time)
	}
	request := devlink.Request{ChangedAssets: changes.assets}
	// With an invalid schema, the files that it names are unknown, so any file may be the fix.
	if changes.schema || len(changes.sheets) > 0 || changes.assetList || s.schemaErr != nil {
		if s.reloadSchema() {
			request.Data = s.encodeData()
		}
	} else if len(changes.assets) == 0 {
		return
	}
	s.startJob(ctx)

	reply, err := s.updateGame(ctx, request)
	names := strings.Join(slices.Concat(changes.sheets, changes.assets), ", ")
	switch {
	case err != nil: // The game has crashed or is hung.
		s.needsLaunch = true
	case names == "":
	case reply.NeedsBuild:
		s.scheduleBuild(batch.time)
	case reply.ErrorText != "":
		fmt.Fprintln(s.Stderr, reply.ErrorText)
	case !reply.NeedsRestart && (s.schemaErr == nil || len(changes.sheets) == 0):
		s.logf("reloaded %s in %d ms", names, time.Since(batch.time).Milliseconds())
	}
	if s.needsLaunch = s.needsLaunch || reply.NeedsRestart; s.needsLaunch && names != "" && !s.isBuildPending() && s.executable != "" {
		s.changeTime = batch.time
		s.launchGame(ctx, true)
	}
}

// scheduleBuild requests a build, and cancels the one that it supersedes, as when a
// formatter rewrites a file that was just saved. The first build is not canceled,
// since the C bindings would start to compile again.
func (s *session) scheduleBuild(changeTime time.Time) {
	s.needsGenerate, s.needsBuild, s.changeTime = true, true, changeTime
	if s.executable != "" {
		s.builder.cancelCompile()
	}
}

// reloadSchema reports whether the schema and its sheets are valid.
func (s *session) reloadSchema() bool {
	loaded, err := schema.Load(s.SchemaFile)
	if err != nil && (s.schemaErr == nil || err.Error() != s.schemaErr.Error()) {
		s.logError(err)
	}
	if s.schemaErr = err; err != nil {
		return false
	}
	s.logError(loaded.CheckStrings()) // The game shows the fallback for each.
	s.schema, s.needsGenerate = loaded, true
	s.watchSchemaFiles()
	return true
}

func (s *session) encodeData() *devlink.Data {
	data := &devlink.Data{SchemaDigest: s.schema.SchemaDigest(), TablesDigest: s.schema.TablesDigest(), TableMemory: s.schema.EncodeDataTables()}
	if s.schema.Strings != nil {
		data.Strings = &s.schema.Strings.Table
	}
	return data
}

// updateGame sends request as an Update, with the present errors.
func (s *session) updateGame(ctx context.Context, request devlink.Request) (devlink.Reply, error) {
	if s.game == nil {
		return devlink.Reply{}, errNotRunning
	}
	request.Command = devlink.Update
	if err := cmp.Or(s.schemaErr, s.buildErr, s.launchErr); err != nil {
		request.ErrorText = err.Error()
	}
	return s.game.call(ctx, request, replyTimeout)
}

// isBuildPending reports whether a new executable may be on its way.
func (s *session) isBuildPending() bool {
	return s.schemaErr == nil && (s.needsBuild && s.needsGenerate || s.buildResults != nil && s.builder.isCompiling)
}

// startJob starts to generate, and to build if necessary, unless a job is
// running. A change during a job is picked up by the next one.
func (s *session) startJob(ctx context.Context) {
	if s.buildResults != nil || s.schemaErr != nil || !s.needsGenerate {
		return
	}
	s.buildResults = s.builder.start(ctx, s.schema, s.needsBuild, s.executable)
	s.needsGenerate, s.needsBuild = false, false
}

func (s *session) finishJob(ctx context.Context, result buildResult) {
	s.buildResults = nil
	if result.sources != nil {
		s.builder.sources = result.sources
		for directory := range result.sources.directories {
			s.watcher.addDirectory(directory)
		}
	}
	// An error is also obsolete once the sheets or the list of assets have changed,
	// as when an editor has put back a file that it moved aside to save it.
	isSuperseded := s.needsBuild || result.err != nil && s.needsGenerate
	if result.executable != "" {
		s.replaceExecutable(result.executable)
	}
	if result.err != nil && s.builder.isCompiling {
		s.needsBuild = true // The next job retries, whatever starts it.
	}
	if isSuperseded || ctx.Err() != nil {
		return
	}
	hadError := s.buildErr != nil
	s.buildErr = result.err
	s.logError(result.err)
	switch {
	case result.err == nil && s.builder.isCompiling && s.needsLaunch:
		s.launchGame(ctx, true)
	case result.err != nil || hadError:
		_, _ = s.updateGame(ctx, devlink.Request{}) // A game that does not answer cannot show the error.
	}
}

func (s *session) replaceExecutable(path string) {
	if s.executable != "" && (s.game == nil || s.game.executable != s.executable) {
		os.Remove(s.executable)
	}
	s.executable, s.needsLaunch = path, true
}
