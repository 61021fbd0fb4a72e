package main

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const width, height = 384, 216

// The commands that the menus send. A save's or a load's Value is an index into slotNames.
const (
	commandNewGame = iota
	commandResume
	commandTitle
	commandSave
	commandLoad
)

// foxfire is the world, plus the state that must not be saved: the menus and
// whatever else differs between players' machines.
type foxfire struct { //akgl:ignore It differs between players on purpose.
	*World
	page        page
	autosave    *save.Autosave
	autosaveErr error // the last that was reported
	toast       toast
	onPad       bool        // prompts name the pad's buttons
	line        text.Buffer // for the text being drawn
}

func newFoxfire() *foxfire { return &foxfire{World: NewWorld()} }

// config describes the game, for main to run and for tests to play.
func (f *foxfire) config() engine.Config {
	return engine.Config{
		World:      f.World,
		Properties: engine.Properties{Width: width, Height: height, Gravity: geom.V(0, gravity)},
		Load:       loadAssets,
		Start:      f.start,
		StartLevel: f.startLevel,
		EnterLevel: f.enterLevel,
		Update:     f.update,
		OnContact:  f.onContact,
		Draw:       f.draw,
		UI:         ui.New(f.declareMenus).WithTheme(loadTheme),
	}
}

func loadAssets(g *engine.Game, l *engine.Loader) error {
	g.Text.SetFont(l.Font(AssetPixelTtf))
	l.Image(AssetSpritesGlowPng)
	l.Image(AssetSpritesPanelPng)
	l.Aseprite("fox", AssetSpritesFoxJson)
	l.Aseprite("small", AssetSpritesSmallJson)
	l.Aseprite("lantern", AssetSpritesLanternJson)
	l.Aseprite("beacon", AssetSpritesBeaconJson)
	l.Aseprite("platform", AssetSpritesPlatformJson)
	l.Character("fox", engine.CharacterSpec{
		Speed: runSpeed, Acceleration: 1200, Mirror: true,
		Poses: []engine.Pose{
			{Sprite: "fox/idle"},
			{Sprite: "fox/run", State: engine.Moving},
			{Sprite: "fox/jump", Custom: poseRising},
			{Sprite: "fox/fall", Custom: poseFalling},
			{Sprite: "fox/hurt", Custom: poseHurt},
			{Sprite: "fox/cheer", Custom: poseCheering},
		},
	})
	for _, sound := range []engine.Asset{
		AssetSoundsBeaconFlac, AssetSoundsBounceFlac, AssetSoundsChooseFlac, AssetSoundsGemFlac,
		AssetSoundsHeartFlac, AssetSoundsHurtFlac, AssetSoundsJumpFlac, AssetSoundsLandFlac,
		AssetSoundsLanternFlac, AssetSoundsStompFlac,
	} {
		l.Sound(sound)
	}
	return nil
}

func (f *foxfire) start(g *engine.Game) (err error) {
	g.Camera = draw.Camera{DeadZone: geom.V(8, 44), Lag: 0.12}
	if f.autosave, err = f.Saves().NewAutosave(autosaveSlot); err != nil {
		return err
	}
	if _, _, err = f.Journey.Spawn(); err != nil {
		return err
	}
	return g.ChangeLevel(AssetLevelsTitleTmx)
}

func (f *foxfire) newGame(g *engine.Game) error {
	*f.journey() = Journey{Began: g.Tick()}
	return g.ChangeLevel(AssetLevels1MeadowTmx)
}

func (f *foxfire) startLevel(g *engine.Game) error {
	f.journey().Arrived = g.Tick()
	f.initPropBodies()
	f.initEnemyBodies()
	if g.Level.Name != AssetLevelsTitleTmx && g.Level.Name != AssetLevels1MeadowTmx {
		f.takeAutosave(g)
	}
	return f.initHero(g)
}

// enterLevel sets up the unsaved state, in a level that was started or loaded.
func (f *foxfire) enterLevel(g *engine.Game) error {
	// Without a hero to follow, the camera shows the bottom of the map.
	g.Camera.Center, g.Camera.Shake = g.Level.Tiles.Bounds().Max(), geom.Vec2{}
	return g.PlayMusic(engine.Asset(g.Level.Tiles.Properties.Get("music").Text()), 1)
}

// update runs first in every tick. The objects' own Update methods follow,
// unless it pauses the game.
func (f *foxfire) update(g *engine.Game) error {
	f.toast.update(g)
	f.checkAutosave(g)
	if hero, _ := f.hero(); g.Input.Pressed(ActionPause) && hero != nil && !hero.Cheering {
		g.Paused = true
		g.Play(AssetSoundsChooseFlac)
	}
	for _, command := range g.Input.Commands() {
		switch command.Kind {
		case commandNewGame:
			return f.newGame(g)
		case commandResume:
			g.Paused = false
		case commandTitle:
			g.Paused = false
			return g.ChangeLevel(AssetLevelsTitleTmx)
		case commandSave:
			return g.Loading(func() error { return f.saveSlot(g, slotNames[command.Value]) })
		case commandLoad:
			return g.Loading(func() error { return f.loadSlot(g, slotNames[command.Value]) })
		}
	}
	return nil
}

// journey returns the one Journey, which start spawns.
func (w *World) journey() *Journey {
	_, j := w.Journey.First()
	return j
}

// playTime returns the seconds from "New game" to now, or to the ending.
func (w *World) playTime(g *engine.Game) float64 {
	j, end := w.journey(), g.Tick()
	if g.Level.Name == AssetLevelsEndingTmx {
		end = j.Arrived
	}
	return float64(end-j.Began) / float64(g.Properties.TickRate)
}

func levelTitle(g *engine.Game) string { return g.Level.Tiles.Properties.Get("title").Text() }
