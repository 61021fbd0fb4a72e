package engine_test

import (
	"errors"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/save"
)

func TestUnplayableWorldNeverReplacesAGoodSave(t *testing.T) {
	nan := float32(math.NaN())
	for field, invalidate := range map[string]func(*engine.Actor){
		"Vel.X":            func(a *engine.Actor) { a.Vel.X = nan },
		"Pos.Y":            func(a *engine.Actor) { a.Pos.Y = float32(math.Inf(1)) },
		"Body.Mass":        func(a *engine.Actor) { a.Body.Mass = -1 },
		"Body.Collider.Id": func(a *engine.Actor) { a.Body.Collider = physics.Defined("typo") },
	} {
		t.Run(field, func(t *testing.T) {
			w := testgame.NewWorld()
			saves, config := w.Saves(), testgame.Config(w)
			var log strings.Builder
			log.Grow(1 << 12)
			config.Log = &log
			play := enginetest.Start(t, config)
			hero, _, _ := w.Hero.Spawn()
			a := w.Hero.Actor(hero)
			a.Body = physics.Dynamic(physics.Circle(4))
			auto, err := saves.NewAutosave("auto")
			requireNoError(t, errors.Join(err, saves.SaveSlot("auto")))
			expected, valid := w.Hash(), *a

			play.Frames(1, func(int) { // The refusal must not allocate.
				invalidate(a)
				auto.Take()
				*a = valid
			})
			invalidate(a)
			for _, err := range []error{saves.SaveSlot("auto"), w.SaveFile(filepath.Join(play.Properties.SaveFolder, "auto.save")), w.Save(io.Discard), auto.Close(), play.Close(), w.Save(io.Discard)} {
				assertErrorContains(t, err, "Hero in slot 0: "+field+" is ")
				assertEqual(t, "whether it matches ErrInvalidValue", errors.Is(err, save.ErrInvalidValue), true)
			}
			assertErrorContains(t, errors.New(log.String()), `autosaving to the slot "auto"`, field)
			requireNoError(t, saves.LoadSlot("auto"))
			assertEqual(t, "the slot's hash", w.Hash(), expected)
		})
	}
}

func TestNaNThatNoTickFailsOnIsSaved(t *testing.T) {
	f := startGame(t, nil)
	_, _, a := f.spawnUnit(0)
	a.Scale.X = float32(math.NaN())
	f.runFrames(1)
	requireNoError(t, f.w.Save(io.Discard))
}
