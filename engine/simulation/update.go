package simulation

import (
	"fmt"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/internal/describe"
	"github.com/akgl-go/akgl/generated"
)

// An updater holds the buffers that order the objects' Update calls.
type updater[Context any] struct {
	actorUpdates map[*pool.Pool]func(Context, pool.Handle) error // of the types that own actors
	sortedSlots  []uint32
}

func (u *updater[Context]) init(types []Type[Context], actorCapacity int) {
	u.actorUpdates, u.sortedSlots = map[*pool.Pool]func(Context, pool.Handle) error{}, make([]uint32, actorCapacity)
	for _, t := range types {
		if t.Update != nil && t.Pool.Type().Actor {
			u.actorUpdates[t.Pool] = t.Update
		}
	}
}

// updateObjects updates each object that is live now exactly once: those with
// actors by layer and then slot, and after them the rest in the schema's order.
func (s *Simulation[Context]) updateObjects() error {
	for _, t := range s.config.Types {
		if t.Update != nil {
			t.Pool.Mark()
		}
	}
	if err := s.updateActorOwners(); err != nil {
		return err
	}
	for _, t := range s.config.Types {
		if t.Update == nil || t.Pool.Type().Actor {
			continue
		}
		for h := range t.Pool.Marked() {
			if s.interrupted {
				return nil
			}
			if err := t.Update(s.config.Context, h); err != nil {
				return wrapUpdateError(t.Pool, h, err)
			}
		}
	}
	return nil
}

func (s *Simulation[Context]) updateActorOwners() error {
	if len(s.updater.actorUpdates) == 0 {
		return nil
	}
	actors := s.config.Pools.Actor.Core()
	var previousOwners *pool.Pool
	var update func(Context, pool.Handle) error
	for _, slot := range sortByLayer(s.updater.sortedSlots, &s.config.Pools.Actor, &s.state.Options) {
		owners, h := actors.Owner(actors.At(slot))
		if owners != previousOwners {
			previousOwners, update = owners, s.updater.actorUpdates[owners]
		}
		if update == nil || s.interrupted || !owners.IsMarked(h) {
			continue
		}
		if err := update(s.config.Context, h); err != nil {
			return wrapUpdateError(owners, h, err)
		}
	}
	return nil
}

// sortByLayer fills slots by a counting sort, omitting the skipped layers.
func sortByLayer(slots []uint32, actors *generated.ActorPool, options *Options) []uint32 {
	var offsets [Layers + 1]int
	for _, a := range actors.All() {
		if !options.SkipsActor(a) {
			offsets[GetLayer(a)+1]++
		}
	}
	for layer := range Layers {
		offsets[layer+1] += offsets[layer]
	}
	for h, a := range actors.All() {
		if !options.SkipsActor(a) {
			slots[offsets[GetLayer(a)]] = h.Slot
			offsets[GetLayer(a)]++
		}
	}
	return slots[:offsets[Layers]]
}

func wrapUpdateError(p *pool.Pool, h pool.Handle, err error) error {
	return fmt.Errorf("%s: Update: %w", describe.Object(p, h), err)
}
