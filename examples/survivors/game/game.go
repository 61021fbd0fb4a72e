// Package game is Emberwatch, apart from its window.
package game

import (
	"errors"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/tween"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go tool akglgen

// The size of the screen, and the ticks in a second. Everything that moves is
// drawn interpolated, so it is smooth at any refresh rate.
const (
	Width, Height = 1280, 720
	TickRate      = 30
)

// The kinds of command that the menus send.
const (
	CommandPlay = iota + 1
	CommandPause
	CommandResume
	CommandGiveUp
	CommandShowTitle
	CommandChoose // Value is an index into Run.Offers.
	CommandUnlock // Value is an Upgrade.
)

const (
	dawnSeconds = 4
	// The camera zooms out as the night passes.
	firstZoom, lastZoom = 1.25, 0.75
)

// A game is the world, with the assets and the caches that its ticks use.
type game struct {
	*World
	grid  *nav.Grid
	field *nav.FlowField
	crowd *nav.Crowd
	assets
}

// NewConfig describes the game that is played in w.
func NewConfig(w *World) engine.Config {
	s := &game{World: w}
	m := &menus{World: w, assets: &s.assets}
	return engine.Config{
		World:      w,
		Properties: engine.Properties{Width: Width, Height: Height, Filter: draw.Linear, TickRate: TickRate},
		Load:       s.load,
		Start:      s.start,
		StartLevel: s.startLevel,
		Update:     s.update,
		Draw:       s.draw,
		UI:         ui.New(m.declareWidgets).WithTheme(m.loadTheme),
	}
}

func (s *game) load(g *engine.Game, l *engine.Loader) (err error) {
	if s.grid, err = nav.NewGrid(g, nav.Config{}); err != nil {
		return err
	}
	s.field, s.crowd = s.grid.NewFlowField(), nav.NewCrowd(g)
	return s.loadAssets(g, l)
}

func (s *game) start(g *engine.Game) (err error) {
	if s.Progress.Len() == 0 {
		_, _, err = s.Progress.Spawn()
	}
	return errors.Join(err, g.ChangeLevel(AssetMapGraveyardTmx), g.PlayMusic(AssetSoundsMusicFlac, 1))
}

// startLevel prepares a new night, behind the title screen.
func (s *game) startLevel(g *engine.Game) error {
	if _, _, err := s.Run.Spawn(); err != nil {
		return err
	}
	return s.spawnHero(g)
}

// GetRun returns the current run, of which there is always one.
func (w *World) GetRun() *Run {
	_, run := w.Run.First()
	return run
}

func (s *game) update(g *engine.Game) (err error) {
	for _, command := range g.Input.Commands() {
		if err := s.applyCommand(g, command); err != nil {
			return err
		}
	}
	run := s.GetRun()
	switch run.Mode {
	case ModeTitle:
		err = s.updateHorde(g)
	case ModePlaying:
		err = s.updateNight(g)
	case ModeDawn:
		if run.Dawn.Advance(g.DT()) {
			s.endRun(ModeWon)
		}
		s.moveHero(g)
		s.updatePickups(g)
		err = s.updateHorde(g)
	}
	if g.Paused = run.Mode != ModeTitle && run.Mode != ModePlaying && run.Mode != ModeDawn; !g.Paused {
		run.Shake.Advance(g.DT())
		s.emitFlames()
	}
	s.updateCamera(g)
	return err
}

// applyCommand ignores a command that the mode does not allow, such as the second of a double click.
func (s *game) applyCommand(g *engine.Game, command input.Command) error {
	run := s.GetRun()
	switch kind, mode := command.Kind, run.Mode; {
	case kind == CommandPlay && mode == ModeTitle:
		run.Mode = ModePlaying
		s.Enemy.Clear()
	case kind == CommandUnlock && mode == ModeTitle:
		return s.buyUnlock(command.Value)
	case kind == CommandPause && mode == ModePlaying:
		run.Mode = ModePaused
	case kind == CommandResume && mode == ModePaused:
		run.Mode = ModePlaying
	case kind == CommandGiveUp && mode == ModePaused:
		s.endRun(ModeLost)
	case kind == CommandChoose && mode == ModeChoosing:
		return s.acceptOffer(int(command.Value))
	case kind == CommandShowTitle && (mode == ModeWon || mode == ModeLost):
		return g.ChangeLevel(AssetMapGraveyardTmx)
	}
	return nil
}

func (s *game) updateNight(g *engine.Game) error {
	run := s.GetRun()
	run.Seconds += float32(g.DT())
	s.moveHero(g)
	if err := errors.Join(s.advanceWave(g), s.updateHorde(g)); err != nil {
		return err
	}
	s.applyContactDamage(g)
	s.updateWeapons(g)
	s.updateKing(g)
	s.updateProjectiles(g)
	s.updateBlasts(g)
	s.updatePickups(g)

	hero, _ := s.GetHero()
	switch _, king := s.King.First(); {
	case king != nil && king.Health <= 0:
		s.beginDawn(g, king)
	case hero.Health <= 0:
		g.Play(AssetSoundsBellFlac)
		s.endRun(ModeLost)
	case run.Experience >= run.getRequiredExperience():
		s.gainLevel(g)
	}
	return nil
}

func (s *game) beginDawn(g *engine.Game, king *King) {
	run := s.GetRun()
	run.Mode = ModeDawn
	run.Dawn.Start(0, 1, dawnSeconds, tween.Linear)
	run.Shake.Start(14, 0, 1.5, tween.OutQuad)
	s.emitSparkles(king.Pos, kingColor, 4)
	g.Play(AssetSoundsDawnFlac)
	s.King.Clear()
	s.Projectile.Clear()
	s.Blast.Clear()
	s.attractPickups()
}

// endRun shows the result, and adds it to the profile.
func (s *game) endRun(result Mode) {
	run, progress := s.GetRun(), s.getProgress()
	run.Mode = result
	progress.Embers += run.getReward()
	progress.BestKillCount = max(progress.BestKillCount, run.KillCount)
}

// getReward returns the embers that the run has earned.
func (r *Run) getReward() int32 { return r.KillCount / 200 }

func (s *game) updateCamera(g *engine.Game) {
	run := s.GetRun()
	fraction := min(run.Seconds/s.Tables.WaveStats.Get(WaveLastHour).StartSeconds, 1)
	g.Camera.Zoom, g.Camera.Lag = firstZoom+float32((lastZoom-firstZoom)*fraction), 0.12
	g.Camera.Shake = geom.Polar(run.Shake.GetValue(), float32(g.Tick()%64*2))
}
