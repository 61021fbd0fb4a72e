package engine

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/metrics"
	"github.com/akgl-go/akgl/engine/overlay"
	"github.com/akgl-go/akgl/engine/recorder"
	"github.com/akgl-go/akgl/engine/scene"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// New starts a game, in this order: its identity, pools and registries; the
// properties; the display, renderer and physics, which read them; then
// Config.Load and Config.Start. After an error or a panic nothing is held.
func New(config Config) (_ *Game, err error) {
	if config.World == nil {
		return nil, errors.New("engine.Config.World is nil; set it to the generated NewWorld()")
	}
	g := &Game{config: config, Properties: config.Properties, Level: &Level{}, worldLock: make(chan struct{}, 1)}
	g.TimeScale, g.log.out = 1, config.Log
	if g.log.out == nil {
		g.log.out = os.Stderr
	}
	started := false
	defer func() {
		if !started {
			err = errors.Join(err, g.Close())
		}
	}()
	for _, step := range []func() error{
		g.attachWorld, g.readProperties, g.connectDev, g.openSaves, g.openCamera, g.openInput, g.openAudio, g.openDisplay, g.restoreDevWindow, g.openRenderer,
		g.openPhysics, g.openOverlay, g.openLevels, g.openSimulation, g.openSyncTest,
		g.startGame, g.restoreDevWorld, g.preloadStrings, g.startRecording,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	started = true
	return g, nil
}

func (g *Game) addCloser(free func()) {
	g.closers = append(g.closers, func() error {
		free()
		return nil
	})
}

func (g *Game) attachWorld() error {
	d := g.config.World.Declaration()
	g.declaration, g.session = d, simulation.NewSession(&g.State, d.Engine)
	g.addCloser(g.session.Store)
	g.files = selectFiles(g.config.Assets, d.Assets)

	g.metrics.Allocations.IsBusy = d.Saves.Autosaving
	limits := &g.metrics.Limits
	for _, t := range d.Types {
		limits.Add(metrics.ListPoolCounters(t.Pool)...)
	}
	for _, a := range d.Arenas {
		if a != d.Step && a != d.Narrowphase {
			limits.Add(a.Counter())
		}
	}
	for _, p := range d.Engine.Pools() {
		limits.Watch(metrics.ListPoolCounters(p)...)
	}
	limits.Watch(d.Step.Counter(), d.Narrowphase.Counter())
	return nil
}

func selectFiles(override, embedded fs.FS) fs.FS {
	switch {
	case override != nil:
		return override
	case embedded != nil:
		return embedded
	}
	return noAssets{}
}

func (g *Game) readProperties() error {
	p := &g.Properties
	set, err := g.resolveProperties()
	if err != nil {
		return err
	}
	if p.Seed == -1 {
		p.Seed = rand.Int64()
	}
	g.recorder = recorder.New(g.declaration.Saves, set)
	g.recorder.SchemaDigest, g.recorder.TablesDigest = g.declaration.SchemaDigest, g.declaration.TablesDigest
	g.closers = append(g.closers, g.recorder.Close)
	if p.Record != "" {
		g.recorder.PrepareRecording()
	}
	if p.Replay != "" {
		if err := g.recorder.StartPlayback(p.Replay); err != nil {
			return err
		}
		if err := g.recorder.CheckTables(); err != nil {
			g.Warn(err)
		}
	}
	p.setDefaultWindowSize()
	p.CatchUp = cmp.Or(p.CatchUp, max(8, p.TickRate*8/60))
	g.clock, g.dt = clock{rate: p.TickRate, maxTicks: p.CatchUp}, simulation.GetTickSeconds(p.TickRate)
	g.session.Seed(uint64(p.Seed))
	return nil
}

func (g *Game) openCamera() error {
	center := geom.V(float32(g.Properties.Width), float32(g.Properties.Height)).Scale(0.5)
	g.camera = scene.NewCameraController(&g.Presentation, &g.declaration.Engine.Actor, center)
	return nil
}

func (g *Game) openAudio() (err error) {
	if g.Audio, err = audio.New(audio.Config{Tracks: g.declaration.Limits.Tracks}); err == nil {
		g.metrics.Limits.Watch(g.Audio.Limits()...)
	}
	return err
}

func (g *Game) openDisplay() error {
	p := &g.Properties
	g.Display = &headlessDisplay{image.Pt(p.Width, p.Height), p}
	if g.config.Display != nil {
		display, err := g.config.Display(g)
		if err != nil {
			return err
		}
		g.Display = display
		g.watchSignals()
	}
	textBackend, _ := g.Display.(input.TextBackend)
	g.TextInput = input.NewTextInput(textBackend, func(screen geom.Vec2) geom.Vec2 { return g.camera.Viewport.ToPixels(screen) })
	g.closers = append(g.closers, g.Display.Close)
	g.updateViewport()
	g.camera.Update(ActorHandle{}, 1, 0)
	return nil
}

func (g *Game) openRenderer() (err error) {
	var renderer draw.Renderer = &draw.Headless{}
	if g.config.Renderer != nil {
		if renderer, err = g.config.Renderer(g); err != nil {
			return err
		}
	}
	g.addCloser(renderer.Close)
	limits, pools := g.declaration.Limits, g.declaration.Engine
	g.Store = draw.NewStore(renderer)
	g.assets = asset.NewManager(g.files, g.Store, pools)
	g.addCloser(g.assets.Close)

	list := draw.NewList(g.Store, draw.Config{Quads: limits.Quads, Batches: limits.Batches, Filter: g.Properties.Filter})
	g.metrics.Limits.Watch(list.Limits()...)
	g.scene = scene.NewRenderer(scene.Config{List: list, Pools: pools, Assets: g.assets, DrawCustom: g.drawCustom})
	return g.openText()
}

func (g *Game) openOverlay() (err error) {
	g.overlay, err = overlay.New(overlay.Config{Store: g.Store, Metrics: &g.metrics, Physics: g.Physics, TickDuration: g.TickDuration()})
	return err
}

func (g *Game) openLevels() error {
	d := g.declaration
	config := level.Config{Files: g.files, Store: g.Store, Assets: g.assets, Pools: d.Engine, CollisionLayers: d.CollisionLayers, Renames: g.Identity().Renames, Warn: g.Warn}
	for _, t := range d.Types {
		config.GamePools = append(config.GamePools, t.Pool)
	}
	if loadLevel := g.config.LoadLevel; loadLevel != nil {
		config.LoadAssets = func(l *Loader, level *Level) error { return loadLevel(g, l, level) }
	}
	g.levels = level.NewManager(config)
	g.Level = g.levels.GetCurrent()
	g.addCloser(g.levels.Close)
	return nil
}

func (g *Game) openSimulation() error {
	d, c := g.declaration, &g.config
	hooks := simulation.Hooks[*Game]{
		OnCloseRequest: c.OnCloseRequest, Update: c.Update, AfterTick: c.AfterTick, OnContact: c.OnContact, OnSpriteEnd: c.OnSpriteEnd,
	}
	if hooks.OnCloseRequest == nil {
		hooks.OnCloseRequest = func(g *Game) error {
			g.Quit()
			return nil
		}
	}
	g.simulation = simulation.New(simulation.Config[*Game]{
		Context: g, Hooks: hooks, Types: d.Types, TickRate: g.Properties.TickRate, Session: g.session, Pools: d.Engine,
		Saves: d.Saves, Assets: g.assets, Audio: g.Audio, Physics: g.Physics, GetTerrain: g.levels.GetTerrain, Timer: &g.metrics.Phases,
	})
	return nil
}

// startGame runs Config.Load, enters the world's level and runs Config.Start.
func (g *Game) startGame() error {
	host, d := &saveHost{game: g}, g.declaration
	d.Saves.SetHost(host)
	g.addCloser(func() { d.Saves.SetHost(nil) })
	if load := g.config.Load; load != nil {
		if err := g.Load(func(l *Loader) error { return load(g, l) }); err != nil {
			return err
		}
	}
	if err := g.openUI(); err != nil {
		return err
	}
	g.noteStartupDefinitions()
	// The world may have been loaded, or played, before this Game began.
	g.session.Store()
	if err := host.Prepare(d.Engine.Pools()); err != nil {
		return err
	}
	host.Commit()
	g.assets.ReleaseOrphans()
	if err := g.recorder.SyncWorld(); err != nil {
		return err
	}
	defer g.noteStartupDefinitions()
	return errors.Join(g.Loading(func() error { return simulation.CallHook("Start", g.config.Start, g) }), g.takeDeferredError())
}

// startRecording is the last step, so that a failed start keeps an older recording.
func (g *Game) startRecording() error {
	if g.Properties.Record == "" {
		return nil
	}
	return g.recorder.StartRecording(g.Properties.Record)
}
