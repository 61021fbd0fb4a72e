// This game has each kind of violation, marked with its category, beside similar
// code that must not be reported.
package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/internal/determinism/testdata/game/steering"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var (
	score      int
	prices     = map[string]int{"sword": 3}
	visits     atomic.Int32
	origin     geom.Vec2
	boss       EnemyHandle
	drawCount  int
	menuIndex  int
	flashTicks int
	logCount   int //akgl:ignore Every use is silenced.
	world      = NewWorld()
)

type behavior interface{ think() int }

type gambler struct{}

func (gambler) think() int { return rand.IntN(6) } // expect: random

type menuItem struct{ activate, paint func() }

type session struct {
	*World
	behavior behavior
	menu     []menuItem
	timers   []timer
	wave     int
	nearby   []EnemyHandle
	target   *Enemy
	sprite   engine.SpriteHandle
	onDeath  func()
}

type timer struct{ remaining int }

func (t *timer) advance() { t.remaining-- } // expect: state

//akgl:ignore Every field is silenced.
type toast struct {
	ticks int
}

var notice toast

type accumulator struct{ sum int }

func (a *accumulator) add(n int) { a.sum += n }

func callEach(functions ...func()) {
	for _, f := range functions {
		f()
	}
}

func (s *session) setOnDeath(f func()) { s.onDeath = f }

func (s *session) update(g *engine.Game) error {
	score++              // expect: state
	steering.Calls += 2  // expect: state
	prices["shield"] = 1 // expect: state
	visits.Add(1)        // expect: state
	origin.X++           // expect: state
	s.wave++             // expect: state
	s.timers[0].advance()
	logCount++
	notice.ticks++
	flashTicks = 10
	_ = drawCount         // expect: state
	_ = menuIndex         // expect: state
	_ = s.Enemy.Get(boss) // expect: state
	s.target.Speed = 1    // expect: state
	_ = s.sprite

	var total accumulator
	total.add(s.behavior.think())
	callEach(func() { total.sum++ })
	s.nearby = s.nearby[:0]
	for h, e := range world.Enemy.All() {
		e.Speed++
		s.nearby = append(s.nearby, h)
	}
	g.Paused = len(s.nearby) > 3

	for range prices {
	}
	for name := range prices { // expect: order
		_ = name
	}
	_ = slices.Collect(maps.Keys(prices)) // expect: order
	_ = slices.Sorted(maps.Keys(prices))
	_ = time.Now() // expect: clock
	_ = time.Second.Seconds()
	_ = g.FPS()    // expect: clock
	go s.onDeath() // expect: clock
	s.menu[0].activate()
	return g.Load(func(*engine.Loader) error { _ = time.Now(); return nil })
}

func makeContactHandler() func(*engine.Game, *physics.Event) error {
	contactCount, start := 0, time.Now()
	return func(*engine.Game, *physics.Event) error {
		contactCount++ // expect: state
		_ = start
		return nil
	}
}

func main() {
	s := &session{World: world, behavior: gambler{}}
	s.setOnDeath(func() { _ = rand.Int() }) // expect: random
	config := engine.Config{
		World: world, Update: s.update,
		Start: func(*engine.Game) error {
			_ = time.Now()
			score = rand.Int() // expect: random
			s.menu = []menuItem{{
				activate: func() { _ = time.Since(time.Time{}) }, // expect: clock
				paint:    func() { _ = rand.Int() },
			}}
			return nil
		},
		Draw: func(*engine.Game, *draw.List) {
			drawCount++
			flashTicks--
			callEach(func() { _ = steering.Pulse(brightness*rand.Float64() + 1) })
		},
	}
	config.UI = ui.New(func(*engine.Game, *ui.Context) { menuIndex = rand.Int() })
	config.OnContact = makeContactHandler()
	_ = config
}
