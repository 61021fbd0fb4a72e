package main

import (
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Tiles of the ground, by their global ID.
const plankTile, spikesTile = 2, 4

// findTile returns the top center of the leftmost cell that contains tile.
func (s fixture) findTile(tile tiled.GID) geom.Vec2 {
	m := s.play.Level.Tiles
	for cell := range m.Width * m.Height {
		if x, y := cell/m.Height, cell%m.Height; m.Tile(m.Layer("ground"), x, y) == tile {
			return geom.V(float32(16*x+8), float32(16*y))
		}
	}
	s.t.Fatalf("%s has no tile %d", s.play.Level.Name, tile)
	return geom.Vec2{}
}

// measureJumpHeight holds b for the given ticks, and returns the peak height in
// pixels.
func (s fixture) measureJumpHeight(b input.Button, ticks int) (top float32) {
	_, a := s.hero()
	start := a.Pos.Y
	s.play.Frames(70, func(frame int) {
		s.play.Devices.SetButton(b, frame < ticks)
		top = max(top, start-a.Pos.Y)
	})
	return top
}

func TestHoldingJumpGoesHigher(t *testing.T) {
	s := startNewGame(t)
	if tapHeight := s.measureJumpHeight(input.KeySpace, 1); tapHeight < 12 || tapHeight > 24 {
		t.Errorf("a tap rises %v pixels, expected about a tile", tapHeight)
	}
	if heldHeight := s.measureJumpHeight(input.KeySpace, 60); heldHeight < 50 || heldHeight > 60 {
		t.Errorf("a held jump rises %v pixels, expected a little over three tiles", heldHeight)
	}
}

func TestCoyoteTimeAllowsLateJump(t *testing.T) {
	for delayTicks, expected := range map[int]bool{coyoteTicks - 1: true, coyoteTicks + 1: false} {
		s := startNewGame(t)
		_, a := s.teleportHero(s.findTile(plankTile), 1)
		s.waitTicks(10)
		s.play.Devices.SetButton(input.KeyLeft, true)
		s.play.Until(600, func() bool { return !a.Body.OnFloor })
		s.waitTicks(delayTicks)
		s.holdButton(input.KeySpace, 1)
		if jumped := a.Vel.Y < 0; jumped != expected {
			t.Errorf("%d ticks after the edge: jumped is %v, expected %v", delayTicks, jumped, expected)
		}
	}
}

func TestBuffersJumpBeforeLanding(t *testing.T) {
	for above, expected := range map[float32]bool{3: true, 30: false} {
		s := startNewGame(t)
		_, a := s.teleportHero(s.findTile(plankTile), above)
		s.play.Devices.SetButton(input.KeySpace, true)
		s.play.Until(600, func() bool { return a.Body.OnFloor })
		s.waitTicks(1)
		if jumped := a.Vel.Y < 0; jumped != expected {
			t.Errorf("pressed %v pixels up: jumped is %v, expected %v", above, jumped, expected)
		}
	}
}

func TestDropsThroughPlanksAndJumpsBackUp(t *testing.T) {
	s := startNewGame(t)
	plank := s.findTile(plankTile)
	_, a := s.teleportHero(plank, 1)
	s.waitTicks(10)
	s.play.Devices.SetButton(input.KeyDown, true)
	s.holdButton(input.KeySpace, 1)
	s.waitTicks(40)
	if a.Pos.Y < plank.Y+47 {
		t.Fatalf("the fox is at y = %v, expected it on the ground below the planks", a.Pos.Y)
	}
	s.measureJumpHeight(input.KeySpace, 30) // Down is still held, but solid ground is not one-way.
	if a.Pos.Y > plank.Y+1 {
		t.Errorf("the fox is at y = %v, expected it on the planks again", a.Pos.Y)
	}
}

func TestStaysGroundedOnSlopes(t *testing.T) {
	s := startNewGame(t)
	for _, button := range []input.Button{input.KeyRight, input.KeyLeft} {
		_, a := s.hero()
		from, airborneTicks := a.Pos.Y, 0
		s.play.Frames(80, func(frame int) {
			s.play.Devices.SetButton(button, frame < 79)
			if !a.Body.OnFloor {
				airborneTicks++
			}
		})
		if climb := max(a.Pos.Y-from, from-a.Pos.Y); airborneTicks > 0 || climb < 15 {
			t.Errorf("running %v changed height by %v with %d ticks in the air, expected 16 and none", button, climb, airborneTicks)
		}
	}
}

func TestRidesAPlatformThereAndBack(t *testing.T) {
	s := startNewGame(t)
	platform := s.findLeftmostActor("platform/float")
	_, a := s.teleportHero(platform.Pos, 6)
	s.waitTicks(20)
	initialOffset := a.Pos.Sub(platform.Pos)
	for range 10 {
		s.waitTicks(30)
		if slip := a.Pos.Sub(platform.Pos).Sub(initialOffset); slip.Len() > 0.1 {
			t.Fatalf("the fox has slipped by %v", slip)
		}
	}
}

func TestEnemiesAreStompedFromAboveAndDamageFromTheSide(t *testing.T) {
	s := startNewGame(t)
	beetle, walkers := s.findLeftmostActor("small/beetle"), s.Walker.Len()
	hero, _ := s.teleportHero(beetle.Pos, -7)
	s.waitTicks(stunTicks)
	if hero.Hearts != maxHearts-1 || s.Walker.Len() != walkers {
		t.Fatalf("walking into a beetle leaves %d hearts and %d of %d walkers", hero.Hearts, s.Walker.Len(), walkers)
	}
	hero.Safe = 0
	s.teleportHero(beetle.Pos, 8)
	s.waitTicks(15)
	if hero.Hearts != maxHearts-1 || s.Walker.Len() != walkers-1 {
		t.Errorf("landing on a beetle leaves %d hearts and %d of %d walkers", hero.Hearts, s.Walker.Len(), walkers)
	}
}

func TestSpikesDamageUntilRespawn(t *testing.T) {
	s := startNewGame(t)
	spikes := s.findTile(spikesTile)
	hero, a := s.hero()
	s.play.Until(600, func() bool {
		s.teleportHero(spikes, -15)
		return hero.Fainted > 0
	})
	s.waitTicks(respawnTicks + 30)
	if hero.Hearts != maxHearts || a.Pos.X != hero.Haven.X || s.journey().Tumbles != 1 {
		t.Errorf("the fox is at %v with %d hearts after %d respawns, expected full health at %v after one", a.Pos, hero.Hearts, s.journey().Tumbles, hero.Haven)
	}
}

func TestWaterRespawnsAtLastCheckpoint(t *testing.T) {
	s := startNewGame(t)
	lantern := s.findLeftmostActor("lantern/dark")
	hero, a := s.teleportHero(lantern.Pos, 0)
	s.waitTicks(20)
	s.play.Devices.SetButton(input.KeyLeft, true)
	s.play.Until(600, func() bool { return hero.Fainted > 0 })
	s.play.Devices.SetButton(input.KeyLeft, false)
	s.waitTicks(respawnTicks + 10)
	if !a.Body.OnFloor || a.Pos.Sub(lantern.Pos).Len() > 20 {
		t.Errorf("the fox is at %v, expected it standing by the lantern at %v", a.Pos, lantern.Pos)
	}
}

// The replay's bot plays without errors. Random input throughout each level
// covers more states, which also makes the report a better guide to the engine's
// limits.
func TestRandomPlayNeverEndsUpInsideTheGround(t *testing.T) {
	s, random := startNewGame(t), rand.New(rand.NewPCG(1, 2))
	buttons := []input.Button{input.KeyLeft, input.KeyRight, input.KeySpace, input.KeyDown}
	for _, level := range []engine.Asset{AssetLevels1MeadowTmx, AssetLevels2CaveTmx, AssetLevels3PeakTmx} {
		if err := s.play.ChangeLevel(level); err != nil {
			t.Fatal(err)
		}
		s.Beacon.Clear()
		var positions []geom.Vec2
		for h := range s.Pickup.All() {
			positions = append(positions, s.Pickup.Actor(h).Pos)
		}
		_, a := s.hero()
		s.play.Frames(200*len(positions), func(frame int) {
			if frame%200 == 0 {
				s.teleportHero(positions[frame/200], 0)
			}
			if random.IntN(5) == 0 {
				s.play.Devices.SetButton(buttons[random.IntN(len(buttons))], random.IntN(2) == 0)
			}
			// Planks are too thin to fill the fox from its feet to its chest.
			ground := physics.Filter{Mask: LayerGround}
			_, feet := s.play.Physics.Point(a.Pos.Sub(geom.V(0, 1)), ground)
			if _, chest := s.play.Physics.Point(a.Pos.Sub(geom.V(0, 8)), ground); feet && chest {
				t.Fatalf("%s, frame %d: the fox is inside the ground at %v", level, frame, a.Pos)
			}
		})
	}
}
