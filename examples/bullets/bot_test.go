package main

import (
	"math/rand/v2"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/examples/bullets/game"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A bot plays with a human's limits: eight directions, two speeds, and five
// decisions a second.
type bot struct {
	world           *game.World
	devices         *input.Collector
	random          *rand.Rand
	nearbyBullets   []*game.Bullet
	plan            plan
	rewindHoldTicks int // remaining ticks to hold rewind
}

// decisionTicks is the ticks between decisions.
const decisionTicks = 12

// A plan is the moves of the next second.
type plan [5]move

func newBot(w *game.World, devices *input.Collector) *bot {
	return &bot{world: w, devices: devices, random: rand.New(rand.NewPCG(1, 2)), nearbyBullets: make([]*game.Bullet, 0, game.BulletCap)}
}

func (b *bot) playFrame(frame int) {
	run, flower, _, body := b.world.Cast()
	shouldReplan := frame%decisionTicks == 0
	b.rewindHoldTicks--
	if run.Mode == game.ModeHit && frame%30 == 0 {
		b.rewindHoldTicks = 45
	}
	b.devices.SetAction(0, game.ActionRewind, b.rewindHoldTicks > 0)
	b.devices.SetAction(0, game.ActionStart, (run.Mode == game.ModeTitle || run.Mode == game.ModeLost) && frame%120 == 119)
	switch {
	case flower.Wave%2 == 1 && run.Rewinds <= flower.Wave/2 && flower.Wounds > 120:
		b.applyMove(noMove) // It stops twice on purpose, to be hit and rewind.
	case shouldReplan:
		b.replan(body.Pos)
	}
}

// A move is a direction from 0 to 8, plus 9 to creep.
type move int

const (
	moveCount      = 18
	noMove    move = 4
)

func (m move) direction() geom.Vec2 { return geom.V(float32(m%3-1), float32(m/3%3-1)) }

func (m move) velocity() geom.Vec2 {
	if m >= 9 {
		return m.direction().Unit().Scale(game.CreepSpeed)
	}
	return m.direction().Unit().Scale(game.Speed)
}

func (b *bot) applyMove(m move) {
	b.devices.SetAxis(0, game.AxisMoveX, m.direction().X)
	b.devices.SetAxis(0, game.AxisMoveY, m.direction().Y)
	b.devices.SetAction(0, game.ActionCreep, m >= 9)
}

// replan tries random mutations of the plan, and applies the first move of the
// best.
func (b *bot) replan(ship geom.Vec2) {
	b.nearbyBullets = b.nearbyBullets[:0]
	for _, bullet := range b.world.Bullet.All() {
		if bullet.Pos.Sub(ship).Len() < 230 {
			b.nearbyBullets = append(b.nearbyBullets, bullet)
		}
	}
	copy(b.plan[:], b.plan[1:])
	best := b.scorePlan(ship, b.plan)
	for attempt := range 150 {
		next := b.plan
		for range 1 + attempt%len(next) {
			next[b.random.IntN(len(next))] = move(b.random.IntN(moveCount))
		}
		if score := b.scorePlan(ship, next); score > best {
			best, b.plan = score, next
		}
	}
	b.applyMove(b.plan[0])
}

// scorePlan scores p by its clearance from bullets and by staying in firing
// range.
func (b *bot) scorePlan(ship geom.Vec2, p plan) (score float32) {
	const moveSeconds = decisionTicks / 60.0
	for i, m := range p {
		vel, clearance := m.velocity(), float32(12)
		for _, bullet := range b.nearbyBullets {
			from, relativeVel := bullet.Pos.AddScaled(bullet.Vel, moveSeconds*float32(i)).Sub(ship), vel.Sub(bullet.Vel)
			closestTime := min(max(from.Dot(relativeVel)/(relativeVel.LenSq()+1e-3), 0), moveSeconds)
			clearance = min(clearance, from.AddScaled(relativeVel, -closestTime).Len()-bullet.Radius-game.HitRadius)
		}
		ship = game.Field.Clamp(ship.AddScaled(vel, moveSeconds))
		rangeError := ship.Len() - (game.Range - 65)
		score += clearance - max(rangeError, -rangeError)/10 - vel.Len()/100
		if clearance < 3 {
			score -= 1000 / float32(i+1)
		}
	}
	return score
}
