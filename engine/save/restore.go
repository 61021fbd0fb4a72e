package save

import (
	"cmp"
	"errors"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/layout"
)

// A restorer rebuilds a save's objects in the staging world.
type restorer struct {
	*contents
	world *World
	match *layout.Match

	targets []target // by stored type
}

// A target is where the objects of one section go.
type target struct {
	*section
	pool         *pool.Pool      // nil if the schema has no such type
	inPlaceCount int             // how many objects keep their slots: those that come first
	moved        []pool.Handle   // the new handles of the rest; zero for an orphan
	orphans      map[uint32]bool // slots of actors whose owners no longer have one
}

// restore works in passes, as each needs the one before for every type: slots
// before the links between them, and all objects before any that moved are
// followed.
func (r *restorer) restore() error {
	r.world.resetPools()
	r.targets = make([]target, len(r.sections))
	for i, j := range r.match.Types {
		if r.targets[i].section = &r.sections[i]; j >= 0 {
			r.targets[i].pool = r.world.pools[j]
		}
	}
	planner := rows.NewPlanner(r.match)
	restoreRows := func(i int) error { return r.restoreRows(planner, &r.targets[i]) }
	for _, pass := range []func(i int) error{r.checkLosses, r.restoreSlots, r.restoreLinks, restoreRows, r.addComponents} {
		for i := range r.targets {
			if err := pass(i); errors.Is(err, pool.ErrInconsistent) {
				return newError(ErrCorrupt, "%s: %v", r.types[i].Name, err)
			} else if err != nil {
				return err
			}
		}
	}
	r.remapReferences()
	return nil
}

func (w *World) resetPools() {
	for _, p := range w.pools {
		_ = p.Reset(0) // Zero is a valid epoch.
	}
}

// checkLosses refuses a type, names or actors that would be lost unannounced.
func (r *restorer) checkLosses(i int) error {
	t := &r.targets[i]
	if t.len() == 0 || t.Asset {
		return nil
	}
	if r.match.Types[i] == layout.Unmatched {
		return newError(ErrIncompatible, "it has %d %s objects and the schema has no such type; %s", t.len(), t.Name, r.match.SuggestTypeFix(t.Name))
	}
	losesComponents := t.Component != "" && !r.match.KeepsComponents(i)
	if t.pool != nil {
		now := t.pool.Type()
		if len(t.names) > t.len() && now.NameLength == 0 && !slices.Contains(now.Dropped, layout.DroppedNames) {
			return newError(ErrIncompatible, "some of its %d %s objects have names; %s", t.len(), t.Name, layout.SuggestTraitFix(&now.Record, layout.DroppedNames))
		}
		if losesComponents && !slices.Contains(now.Dropped, layout.DroppedActors) {
			return newError(ErrIncompatible, "its %d %s objects have actors; %s", t.len(), t.Name, layout.SuggestTraitFix(&now.Record, layout.DroppedActors))
		}
	}
	if losesComponents {
		components := &r.targets[r.index[t.Component]]
		if components.orphans == nil {
			components.orphans = map[uint32]bool{}
		}
		for _, slot := range t.components {
			if _, ok := components.find(slot); !ok || components.orphans[slot] {
				return pool.ErrInconsistent
			}
			components.orphans[slot] = true
		}
	}
	return nil
}

// restoreSlots gives each object its old handle, or a new one if the pool has
// shrunk from under it.
func (r *restorer) restoreSlots(i int) error {
	t := &r.targets[i]
	p := t.pool
	if p == nil {
		return nil
	}
	if err := p.Reset(t.epoch); err != nil {
		return err
	}
	capacity := uint32(p.Cap())
	for _, run := range t.runs {
		if run.first >= capacity {
			break
		}
		n := int(min(run.count, capacity-run.first))
		if err := p.RestoreRun(run.first, t.generations[t.inPlaceCount:][:n]); err != nil {
			return err
		}
		t.inPlaceCount += n
	}
	for _, h := range t.freeGenerations {
		if h.Slot < capacity || int(h.Slot) >= t.Capacity {
			if err := p.RestorePerSlotGeneration(h); err != nil {
				return err
			}
		}
	}
	for slot := range t.orphans {
		if slot < capacity {
			p.Discard(slot)
		}
	}
	if t.inPlaceCount == t.len() {
		return nil
	}
	for k, h := range t.handles() {
		if k < t.inPlaceCount {
			continue
		}
		moved, ok := pool.Handle{}, true
		if !t.orphans[h.Slot] {
			moved, ok = p.RestoreAnywhere()
		}
		if !ok {
			return newCapacityError(p, t.len()-len(t.orphans))
		}
		t.moved = append(t.moved, moved)
	}
	return nil
}

func newCapacityError(p *pool.Pool, objects int) error {
	t := p.Type()
	return newError(ErrIncompatible, "it needs %d %s objects and the %w at %d; raise %s in akgl.yaml and run go generate",
		objects, t.Name, pool.ErrFull, p.Cap(), t.Key)
}

// getCurrentHandle returns the present handle of the k'th object, whose stored one is h. It
// is stale for an orphan.
func (t *target) getCurrentHandle(k int, h pool.Handle) pool.Handle {
	if k < t.inPlaceCount {
		return h
	}
	return cmp.Or(t.moved[k-t.inPlaceCount], staleHandle)
}

// getCurrentSlot returns where the object that was in slot is, if there is one.
func (t *target) getCurrentSlot(slot uint32) (uint32, bool) {
	if t.orphans[slot] {
		return 0, false
	}
	if t.moved == nil {
		return slot, true
	}
	k, ok := t.find(slot)
	return t.getCurrentHandle(k, pool.Handle{Slot: slot}).Slot, ok
}

// remapHandle returns what a stored reference to one of t's objects has become.
func (t *target) remapHandle(h pool.Handle) pool.Handle {
	if t.pool == nil || h.Slot == 0 && h.Generation == 0 || int(h.Slot) < t.pool.Cap() {
		return h
	}
	if k, ok := t.find(h.Slot); ok && t.generations[k] == h.Generation {
		return t.getCurrentHandle(k, h)
	}
	return staleHandle
}

// remapReferences rewrites every reference to a pool that has shrunk.
func (r *restorer) remapReferences() {
	shrunk := make([]*target, len(r.world.pools))
	for i, j := range r.match.Types {
		if t := &r.targets[i]; j >= 0 && t.Capacity > t.pool.Cap() {
			shrunk[j] = t
		}
	}
	if !slices.ContainsFunc(shrunk, func(t *target) bool { return t != nil }) {
		return
	}
	index := r.world.index
	scanner := rows.Scanner{Types: index, Select: func(f *pool.Field) bool { return f.Kind == pool.KindRef && shrunk[index[f.Ref]] != nil }}
	scans := make([]rows.Scan, len(shrunk))
	for j, t := range r.world.types {
		scans[j] = scanner.Scan(&t.Record)
	}
	r.world.eachRef(scans, func(target int, h *pool.Handle) { *h = shrunk[target].remapHandle(*h) })
}

func (r *restorer) restoreLinks(i int) error {
	t := &r.targets[i]
	if t.pool == nil || t.len() == 0 {
		return nil
	}
	if t.NameLength > 0 && t.pool.Type().NameLength > 0 {
		if err := t.restoreNames(); err != nil {
			return err
		}
	}
	if t.Component != "" && r.match.KeepsComponents(i) {
		components := &r.targets[r.index[t.Component]]
		for k, h := range t.handles() {
			component, ok := components.getCurrentSlot(t.components[k])
			if !ok || t.pool.RestoreComponent(t.getCurrentHandle(k, h).Slot, component) != nil {
				return pool.ErrInconsistent
			}
		}
	}
	if t.pool.Type().Recycle {
		return t.restoreSpawnOrder()
	}
	return nil
}

func (t *target) restoreNames() error {
	names := cursor{data: t.names}
	for k, h := range t.handles() {
		name := names.name()
		if len(name) == 0 && !t.Asset || t.orphans[h.Slot] {
			continue
		}
		switch err := t.pool.RestoreName(t.getCurrentHandle(k, h).Slot, name); {
		case err == nil:
		case !errors.Is(err, pool.ErrNameTooLong) || len(name) > t.NameLength:
			return newError(ErrCorrupt, "%v", err)
		default:
			return newError(ErrIncompatible, "%v", err)
		}
	}
	return nil
}

func (t *target) restoreSpawnOrder() error {
	if t.Recycle && t.moved == nil && t.orphans == nil {
		return t.pool.RestoreSpawnOrder(t.spawnOrder)
	}
	stored := t.spawnOrder
	if !t.Recycle {
		// A later object never has a lower generation, which is all that is known.
		var handles []pool.Handle
		for _, h := range t.handles() {
			handles = append(handles, h)
		}
		slices.SortStableFunc(handles, func(a, b pool.Handle) int { return cmp.Compare(a.Generation, b.Generation) })
		for _, h := range handles {
			stored = append(stored, h.Slot)
		}
	}
	var order []uint32
	for _, slot := range stored {
		if slot, ok := t.getCurrentSlot(slot); ok {
			order = append(order, slot)
		}
	}
	return t.pool.RestoreSpawnOrder(order)
}

// addComponents gives a default actor to each object whose type has gained one.
func (r *restorer) addComponents(i int) error {
	p := r.targets[i].pool
	if p == nil || p.ComponentPool() == nil || r.match.KeepsComponents(i) {
		return nil
	}
	components := p.ComponentPool()
	needed := components.Len() + p.Len()
	for h := range p.Handles() {
		component, err := components.Take()
		if err != nil || components.Type().Recycle && needed > components.Cap() {
			return newCapacityError(components, needed)
		}
		components.SetDefaults(component.Slot)
		if err := p.RestoreComponent(h.Slot, component.Slot); err != nil {
			return err
		}
	}
	return nil
}
