package engine

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/property"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/replay"
)

// resolveProperties applies the code's properties, the settings file and the
// environment, in that order. Only an error in the file is survivable.
func (g *Game) resolveProperties() (set *flag.FlagSet, err error) {
	set = g.Properties.createFlagSet()
	if err := property.CheckCode(set); err != nil {
		return nil, err
	}
	if g.config.UI != nil {
		g.config.UI.DeclareProperties(set)
	}
	if err := property.AddOwn(set, g.config.OwnProperties); err != nil {
		return nil, err
	}
	sources := property.Sources{Path: g.config.SettingsFile, Environment: g.config.Environment, FileChecks: g.listFileChecks(), Warn: g.Warn}
	if sources.Environment == nil {
		sources.Environment = os.Environ()
	}
	g.propertySet = set
	g.config.SettingsFile, err = property.Read(set, sources)
	return set, err
}

// listFileChecks covers the properties whose value names something that a
// patch or the player's machine may have removed.
func (g *Game) listFileChecks() map[string]func(text string) error {
	return map[string]func(string) error{
		"physics.backend": g.checkBackendName,
		"language":        g.checkLanguage,
		"window.icon": func(name string) error {
			if name == "" {
				return nil
			}
			_, err := assetfs.ReadImage(g.files, name)
			return err
		},
		"saves.folder": property.CheckCreatableDirectory,
		"screenshot":   property.CheckWritableFile,
		"report":       property.CheckWritableFile,
		"record": func(path string) error {
			if err := checkDistinctFiles(path, g.Properties.Replay); err != nil {
				return err
			}
			return property.CheckWritableFile(path)
		},
		"replay": g.checkReplayFile,
	}
}

// checkLanguage needs a catalog of its own, since the game's is created later.
func (g *Game) checkLanguage(tag string) error {
	if tag == "" || g.declaration.NewCatalog == nil {
		return nil
	}
	catalog, err := g.declaration.NewCatalog(locale.Config{OutputBytes: 1})
	if err != nil {
		return err
	}
	return catalog.SetLanguage(tag)
}

func checkDistinctFiles(recordPath, replayPath string) error {
	if recordPath != "" && replayPath != "" && filepath.Clean(recordPath) == filepath.Clean(replayPath) {
		return fmt.Errorf("record and replay are both %s; expected different files", recordPath)
	}
	return nil
}

func (g *Game) checkReplayFile(path string) error {
	if path == "" {
		return nil
	}
	player, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer player.Close()
	if uri := player.Header.URI; uri != g.Identity().URI {
		return fmt.Errorf("the replay's game is %q; expected %q", uri, g.Identity().URI)
	}
	return checkDistinctFiles(g.Properties.Record, path)
}

func (g *Game) openInput() (err error) {
	g.Devices, err = input.New(input.Config{Map: g.declaration.Controls, Events: g.declaration.Limits.InputEvents, Locate: g.camera.ConvertPixel})
	if err != nil {
		return err
	}
	g.metrics.Limits.Watch(g.Devices.Limits()...)
	if path := g.config.SettingsFile; path != "" {
		// A patch may have removed an action, which must not lock a player out.
		if err := g.Devices.Controls().Load(path); err != nil {
			g.Warn(err)
		}
	}
	g.savedBindings = listBindings(g.Devices.Controls())
	return nil
}

func listBindings(c *input.Controls) (all []input.Button) {
	for player := range c.Players() {
		for _, control := range c.All() {
			all = append(append(all, c.Bound(player, control)...), input.NoButton)
		}
	}
	return all
}

// SaveControls writes the players' bindings to the settings file if they have
// changed, as [Game.Close] does too. It counts as loading. A replay, or a game
// with no settings file, writes nothing.
func (g *Game) SaveControls() error {
	if g.config.SettingsFile == "" || g.recorder.IsPlaying() {
		return nil
	}
	return g.Loading(func() error {
		bindings := listBindings(g.Devices.Controls())
		if slices.Equal(bindings, g.savedBindings) {
			return nil
		}
		err := g.Devices.Controls().Save(g.config.SettingsFile)
		if err == nil {
			g.savedBindings = bindings
		}
		return err
	})
}

// SaveProperties writes the values in effect of the named properties, the game's
// own among them, to the settings file, so that the next run starts with them.
// That includes changes made through Display or Physics, or by the player to the
// window. Otherwise it is like [Game.SaveControls].
func (g *Game) SaveProperties(names ...string) error {
	if g.config.SettingsFile == "" || g.recorder.IsPlaying() {
		return nil
	}
	p := &g.Properties
	p.Fullscreen = g.Display.Fullscreen()
	// The forces in effect belong to the world, and Properties keeps the initial ones.
	gravity, fall, maxSlope, forces := p.Gravity, p.Fall, p.MaxSlope, g.Physics.Settings()
	defer func() { p.Gravity, p.Fall, p.MaxSlope = gravity, fall, maxSlope }()
	p.Gravity, p.Fall, p.MaxSlope = forces.Gravity, forces.Fall, forces.MaxSlope
	return g.Loading(func() error { return property.Write(g.propertySet, g.config.SettingsFile, names) })
}
