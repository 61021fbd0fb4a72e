package main

import (
	"bytes"
	"container/heap"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
)

// The bot solves a level by best-first search over maneuvers, restoring a saved
// world for each. Its heuristic assumes only that the beacon is to the right, so
// it needs no new script when a map or the physics changes.

// A tickInput is the buttons held in one tick.
type tickInput struct {
	run           float32
	jump, confirm bool
}

func (p tickInput) apply(devices *input.Collector) {
	devices.SetAxis(0, AxisRun, p.run)
	devices.SetAction(0, ActionJump, p.jump)
	if p.confirm {
		devices.Tap(input.KeyEnter)
	}
}

// A maneuver holds jump for the first jump ticks, and runs during the ticks
// [from, until). It ends when the fox is on the ground.
type maneuver struct {
	direction         float32
	jump, from, until int
}

const unlimitedTicks = 1000

var maneuvers = []maneuver{
	{direction: 1, until: unlimitedTicks},
	{},
	{direction: 1, jump: 22, until: unlimitedTicks},
	{direction: 1, jump: 8, until: unlimitedTicks},
	{direction: 1, jump: 22, until: 22},
	{direction: 1, jump: 22, from: 16, until: unlimitedTicks},
	{jump: 22},
	{direction: -1, until: unlimitedTicks},
}

// A searchNode is a saved world, with the inputs that lead to it from its
// parent.
type searchNode struct {
	parent   *searchNode
	inputs   []tickInput
	world    []byte
	priority float32
}

type frontier []*searchNode

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].priority > f[j].priority }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(t any)        { *f = append(*f, t.(*searchNode)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

type bot struct {
	t *testing.T
	*foxfire
	game *engine.Game
}

// solveGame returns the inputs that play from the title menu to the ending.
func solveGame(t *testing.T) (all []tickInput) {
	s := startAtTitle(t)
	b := bot{t, s.foxfire, s.play.Game}
	b.game.Options.Skip = engine.PhaseDraw
	waitTicks := func(ticks int) {
		for range ticks {
			all = append(all, b.runTick(tickInput{}))
		}
	}
	waitTicks(40)
	all = append(all, b.runTick(tickInput{confirm: true}))
	for b.game.Level.Name != AssetLevelsEndingTmx {
		waitTicks(25)
		all = append(all, b.searchLevel().collectInputs()...)
		waitTicks(levelExitTicks)
	}
	waitTicks(240)
	return all
}

func (t *searchNode) collectInputs() []tickInput {
	if t == nil {
		return nil
	}
	return append(t.parent.collectInputs(), t.inputs...)
}

func (b *bot) runTick(p tickInput) tickInput {
	p.apply(b.game.Devices)
	if err := b.game.Advance(b.game.TickDuration()); err != nil {
		b.t.Fatal(err)
	}
	return p
}

// searchLevel searches until the fox has lit the beacon without taking damage.
func (b *bot) searchLevel() *searchNode {
	type stateKey struct{ x, y, speed, time int }
	visited, open := map[stateKey]bool{}, frontier{{world: b.saveWorld()}}
	var maxX float32
	for expansions := 0; len(open) > 0 && expansions < 20000; expansions++ {
		from := heap.Pop(&open).(*searchNode)
		for _, m := range maneuvers {
			b.loadWorld(from.world)
			inputs := b.simulateManeuver(m)
			hero, a := b.hero()
			key := stateKey{int(a.Pos.X / 6), int(a.Pos.Y / 8), int(a.Vel.X / 100), int(b.game.Tick() / 8)}
			if inputs == nil || visited[key] {
				continue
			}
			next := &searchNode{parent: from, inputs: inputs, world: b.saveWorld()}
			if hero.Cheering {
				return next
			}
			next.priority = a.Pos.X - a.Pos.Y/4 + 30*float32(b.journey().Gems) - float32(b.game.Tick())/2 - 1.5*float32(len(inputs))
			visited[key], maxX = true, max(maxX, a.Pos.X)
			heap.Push(&open, next)
		}
	}
	b.t.Fatalf("the bot found no path through %s beyond x = %v", b.game.Level.Name, maxX)
	return nil
}

// simulateManeuver plays m and returns its inputs, or nil if the fox takes
// damage or does not land.
func (b *bot) simulateManeuver(m maneuver) (inputs []tickInput) {
	hero, a := b.hero()
	for tick := 0; tick < 240 && hero.Hearts == maxHearts; tick++ {
		p := tickInput{jump: tick < m.jump}
		if m.from <= tick && tick < m.until {
			p.run = m.direction
		}
		inputs = append(inputs, b.runTick(p))
		if hero.Hearts == maxHearts && (hero.Cheering || tick >= 7 && a.Body.OnFloor && !p.jump) {
			return inputs
		}
	}
	return nil
}

func (b *bot) saveWorld() []byte {
	var saved bytes.Buffer
	if err := b.Save(&saved); err != nil {
		b.t.Fatal(err)
	}
	return saved.Bytes()
}

func (b *bot) loadWorld(world []byte) {
	if err := b.Load(bytes.NewReader(world)); err != nil {
		b.t.Fatal(err)
	}
	// The last maneuver may have ended with jump held.
	tickInput{}.apply(b.game.Devices)
	b.game.Devices.Tick(new(input.State))
}
