package asset

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/akgl-go/akgl/generated"
)

// A CharacterSpec describes a character.
type CharacterSpec struct {
	Speed        float32 // top walking speed, in pixels a second
	Acceleration float32 // in pixels a second per second; 0 changes speed at once
	// Mirror flips the sprite of an actor that faces left, unless the pose
	// itself names FacingLeft. One set of art then serves both directions.
	Mirror bool
	Poses  []Pose
}

// A Pose is the sprite for actors that have all of some flags. Of the poses
// that match, the one with the most Custom flags wins, then the most State flags,
// then the earliest. If none matches the actor keeps its sprite.
type Pose struct {
	State  generated.ActorState
	Custom uint32
	Sprite string
}

type pose struct {
	state  generated.ActorState
	custom uint32
	sprite generated.SpriteHandle
}

func (p pose) getSpecificity() int {
	return bits.OnesCount32(p.custom)<<8 + bits.OnesCount8(uint8(p.state))
}

// A poseTable is a character's poses, the most specific first.
type poseTable struct {
	poses  []pose
	mirror bool
}

// Character makes a named character from sprites that are loaded.
func (l *Loader) Character(name string, spec CharacterSpec) generated.CharacterHandle {
	m := l.manager
	return m.characters.load(l, key{"character", name}, fmt.Sprint(spec), func(e *entry) (h generated.CharacterHandle, err error) {
		var poses []pose
		for _, p := range spec.Poses {
			sprite, ok := m.sprites[p.Sprite]
			if !ok || !l.isAvailable(sprite.entry) {
				return h, l.describeMissingDependency(e.key, "sprite", p.Sprite)
			}
			poses, e.dependencies = append(poses, pose{p.State, p.Custom, sprite.value}), append(e.dependencies, sprite.entry)
		}
		slices.SortStableFunc(poses, func(p, q pose) int { return q.getSpecificity() - p.getSpecificity() })
		if err := e.claimObject(m.pools.Character.Core()); err != nil {
			return h, err
		}
		h = generated.CharacterHandle(e.handle)
		*m.pools.Character.Get(h) = generated.Character{Speed: spec.Speed, Acceleration: spec.Acceleration}
		m.poseTables[h.Slot] = poseTable{poses, spec.Mirror}
		e.free = func() { m.poseTables[h.Slot] = poseTable{} }
		return h, nil
	}).value
}

func (t *poseTable) selectSprite(a *generated.Actor) {
	for _, p := range t.poses {
		if a.State.Has(p.state) && a.Custom&p.custom == p.custom {
			a.Sprite = p.sprite
			if t.mirror {
				a.FlipX = a.State.Has(generated.ActorStateLeft) && !p.state.Has(generated.ActorStateLeft)
			}
			return
		}
	}
}
