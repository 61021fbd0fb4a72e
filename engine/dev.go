//go:build akgldev

package engine

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/internal/hotreload"
	"github.com/akgl-go/akgl/internal/devlink"
)

// A devSession applies the requests of akglgen dev between frames. It does
// nothing unless akglgen started the process.
type devSession struct {
	link  *hotreload.Link
	files *hotreload.Files
	panel *hotreload.Panel
	start *devlink.Request // until its checkpoint is restored

	reply        *devlink.Reply // sent once a frame has shown its result
	hasStarted   bool           // the first frame has been presented
	isSuspended  bool
	failedAssets []string // are retried with every change, since the fix may be in another file

	hostErrorText, assetErrorText, frameErrorText string
}

// A movableWindow is the Display of package desktop.
type movableWindow interface {
	Position() image.Point
	SetPosition(image.Point)
	WindowSize() image.Point
}

// connectDev runs after the properties are read, and before any file or save is.
func (g *Game) connectDev() (err error) {
	d := &g.dev
	path := os.Getenv(devlink.SocketVariable)
	if path == "" {
		return nil
	}
	// A second Game, or a child process, is not the one under development.
	if err := os.Unsetenv(devlink.SocketVariable); err != nil {
		return err
	}
	if d.link, err = hotreload.Dial(path, g.Quit); err != nil {
		return err
	}
	d.start = <-d.link.Requests
	if g.config.Assets == nil && d.start.AssetsDirectory != "" {
		g.files = os.DirFS(d.start.AssetsDirectory)
	}
	d.files = &hotreload.Files{FS: g.files, IsLoadingLevel: func() bool { return g.levels != nil && g.levels.IsPending() }}
	g.files, g.Properties.SaveFolder = d.files, os.Getenv(devlink.SavesVariable)
	if p, window := &g.Properties, d.start.Checkpoint.Window; window.Size != (image.Point{}) {
		p.WindowWidth, p.WindowHeight, p.Fullscreen, p.Overlay = window.Size.X, window.Size.Y, false, window.Overlaid
	}
	d.applyTables(g, d.start.Data)
	return nil
}

func (g *Game) restoreDevWindow() error {
	d := &g.dev
	if window, ok := g.Display.(movableWindow); ok && d.link != nil && d.start.Checkpoint.Window.Size != (image.Point{}) {
		window.SetPosition(d.start.Checkpoint.Window.Position) // First, since it selects the monitor.
		g.Properties.Fullscreen = d.start.Checkpoint.Window.Fullscreen
		g.Display.SetFullscreen(g.Properties.Fullscreen)
	}
	return nil
}

// restoreDevWorld runs after Config.Start, so that the game sees an ordinary load.
func (g *Game) restoreDevWorld() (err error) {
	d := &g.dev
	if d.link == nil {
		return nil
	}
	if d.panel, err = hotreload.NewPanel(g.Store); err != nil {
		return err
	}
	start := d.start
	d.start, d.reply = nil, &devlink.Reply{ID: start.ID}
	d.applyStrings(g, start.Data)
	if len(start.Checkpoint.World) == 0 {
		return nil
	}
	saves := g.declaration.Saves
	if profile := start.Checkpoint.Profile; len(profile) > 0 {
		err = saves.ImportProfile(bytes.NewReader(profile))
	}
	if err := errors.Join(err, saves.Load(bytes.NewReader(start.Checkpoint.World)), g.takeDeferredError()); err != nil {
		return fmt.Errorf("the running world does not load into the new build: %w", err)
	}
	return nil
}

// serveDevRequest runs with the world locked. It allocates only to handle a request.
func (g *Game) serveDevRequest() {
	d := &g.dev
	if d.link == nil || g.Frames() == 0 { // The reply to Start waits for the first frame.
		return
	}
	if d.reply != nil {
		d.runUncounted(g, func() { d.link.Send(d.reply) })
		d.reply, d.hasStarted = nil, true
	}
	select {
	case request := <-d.link.Requests:
		d.runUncounted(g, func() { d.handleRequest(g, request) })
	default:
	}
}

// runUncounted runs f as loading, but does not tell the game's OnLoading.
func (d *devSession) runUncounted(g *Game, f func()) {
	onLoading := g.config.OnLoading
	g.config.OnLoading = nil
	_ = g.Loading(func() error { // It returns only f's error.
		f()
		return nil
	})
	g.config.OnLoading = onLoading
}

func (d *devSession) handleRequest(g *Game, request *devlink.Request) {
	reply := &devlink.Reply{ID: request.ID}
	if request.Command == devlink.Suspend {
		d.isSuspended = true
		d.takeCheckpoint(g, reply)
		d.link.Send(reply)
		return
	}
	d.isSuspended, d.reply, d.hostErrorText = false, reply, request.ErrorText
	if request.Data != nil || len(request.ChangedAssets) > 0 {
		d.frameErrorText = ""
	}
	d.applyTables(g, request.Data)
	reply.NeedsBuild = !d.applyStrings(g, request.Data)
	if len(request.ChangedAssets) > 0 {
		reply.NeedsRestart = d.reloadAssets(g, request.ChangedAssets)
		reply.ErrorText = d.assetErrorText
	}
	d.updatePanel()
}

func (d *devSession) takeCheckpoint(g *Game, reply *devlink.Reply) {
	if window, ok := g.Display.(movableWindow); ok {
		reply.Checkpoint.Window = devlink.Window{
			Position: window.Position(), Size: window.WindowSize(), Fullscreen: g.Display.Fullscreen(), Overlaid: g.Properties.Overlay,
		}
	}
	var world, profile bytes.Buffer
	if err := errors.Join(g.declaration.Saves.Save(&world), g.declaration.Saves.ExportProfile(&profile)); err != nil {
		reply.ErrorText = err.Error()
	} else {
		reply.Checkpoint.World, reply.Checkpoint.Profile = world.Bytes(), profile.Bytes()
	}
}

func (d *devSession) applyTables(g *Game, data *devlink.Data) {
	if declaration := g.declaration; data != nil && data.SchemaDigest == declaration.SchemaDigest {
		copy(declaration.TableMemory, data.TableMemory)
		declaration.TablesDigest = data.TablesDigest
	}
}

// applyStrings reports false if the strings' keys or arguments need new code.
func (d *devSession) applyStrings(g *Game, data *devlink.Data) bool {
	return data == nil || data.Strings == nil || g.ReplaceStrings(data.Strings) == nil
}

// reloadAssets reloads the changed files, and those that failed before. A file
// that fails keeps its last good version.
func (d *devSession) reloadAssets(g *Game, changed []string) (needsRestart bool) {
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(changed, d.failedAssets))))
	d.failedAssets = nil
	var errs []error
	var levelFiles []string
	for _, name := range names {
		usage := d.files.GetUsage(name)
		found, err := g.assets.Reload(name)
		if !found {
			found, err = g.Audio.ReloadMusicFile(g.getMusicFiles(), name)
		}
		switch {
		case errors.Is(err, asset.ErrNotReloadable):
			needsRestart = true
		case err != nil:
			errs, d.failedAssets = append(errs, err), append(d.failedAssets, name)
		case usage.ByLevel && (!found || g.assets.IsImage(name)): // The image may be a tileset's too.
			levelFiles = append(levelFiles, name)
		case usage.ByGame && !found: // The game read it itself, and keeps what it made from it.
			needsRestart = true
		}
	}
	if len(levelFiles) > 0 {
		if err := reloadLevel(g); err != nil {
			errs, d.failedAssets = append(errs, err), append(d.failedAssets, levelFiles...)
		}
	}
	d.assetErrorText = ""
	if err := errors.Join(errs...); err != nil {
		d.assetErrorText = err.Error()
	}
	return needsRestart
}

// getMusicFiles does not record its reads: PlayMusic reads the file each time, so
// a change to music that is not playing needs nothing.
func (g *Game) getMusicFiles() fs.FS {
	if g.dev.files != nil {
		return g.dev.files.FS
	}
	return g.files
}

// reloadLevel is the transition of loading a save of the present world.
func reloadLevel(g *Game) error {
	transition, err := g.levels.BeginReload()
	if err != nil {
		return err
	}
	if err := g.commitTransition(transition); err != nil {
		return err
	}
	return g.callEnterLevel()
}

// limitDevElapsed stops the clock while another process takes over the world, and
// after a frame has failed.
func (g *Game) limitDevElapsed(elapsed time.Duration) time.Duration {
	d := &g.dev
	if d.isSuspended || d.frameErrorText != "" {
		return 0
	}
	return elapsed
}

// holdDevError shows a frame's error, which would end the game, and returns nil.
// An error in the first frame is returned, so that the previous build continues.
func (g *Game) holdDevError(err error) error {
	d := &g.dev
	if err == nil || !d.hasStarted || errors.Is(err, ErrQuit) || errors.Is(err, ErrClosed) || errors.Is(err, ErrReentrant) {
		return err
	}
	if d.frameErrorText == "" {
		g.Warn(err)
		d.frameErrorText = err.Error() + "\nThe game is stopped until the next change."
		d.updatePanel()
	}
	return nil
}

func (d *devSession) updatePanel() {
	texts := []string{d.hostErrorText, d.assetErrorText, d.frameErrorText}
	d.panel.SetMessage(strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n"))
}

func (g *Game) drawDevPanel() {
	d := &g.dev
	if d.panel != nil {
		d.panel.Draw(g.camera.Viewport)
	}
}
