// Package place spawns the objects of a Tiled map into a world's pools.
//
// An object whose class is a schema type becomes an object of that type, with
// its fields filled from its properties through the type's field table. The
// work has two steps, so that an invalid map changes nothing: [Prepare] finds
// every error, and [Plan.Spawn] then creates the objects. [Check] finds the
// same errors from the tables alone. All three allocate: they are for loading.
//
// Positioning each object's actor is left to the caller.
package place

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Plan is a map's objects, checked and ready to spawn.
type Plan struct {
	*spawnList
	pools []*pool.Pool // by kind
}

// A SpawnedObject is a map object and the world's object that represents it.
type SpawnedObject struct {
	Object *tiled.Object
	Pool   *pool.Pool
	Handle pool.Handle
	// Reused is set if the object outlived the last level and was not spawned
	// again. Only its pos field has changed.
	Reused bool

	Center geom.Vec2
	Size   geom.Vec2 // before rotation
	Angle  float32   // radians clockwise
	Layer  int       // for its actor
}

// Prepare checks m against pools, and changes no object. The pools are every one
// whose objects a map may spawn or refer to: the game's, Actor and the assets.
//
// survives reports whether a live object will still exist when [Plan.Spawn] is
// called, and so occupies a slot and a name. Nil means that all will. A
// surviving object represents a map object of its type if it has that object's
// name, or if its pool has capacity 1, as a player's does.
//
// The error lists every error, each with its file and line. If a pool is too
// small it matches [pool.ErrFull].
func Prepare(m *tiled.Map, pools []*pool.Pool, survives func(*pool.Pool, pool.Handle) bool) (*Plan, error) {
	specs := make([]PoolSpec, len(pools))
	for i, p := range pools {
		specs[i] = PoolSpec{p.Type(), p.Cap()}
	}
	s := newSpawnList(m, specs)
	if survives == nil {
		survives = func(*pool.Pool, pool.Handle) bool { return true }
	}
	survivorCounts := make([]int, len(pools))
	for i, p := range pools {
		for h := range p.Handles() {
			if survives(p, h) {
				survivorCounts[i]++
			}
		}
	}
	taken := map[*pool.Pool]bool{} // pools of capacity 1 whose object represents a map object
	for _, e := range s.entries {
		p := pools[e.kind]
		var h pool.Handle
		if p.Cap() == 1 && !taken[p] {
			h, taken[p] = p.At(0), true
		} else if p.Type().NameLength > 0 && e.object.Name != "" {
			h, _ = p.Find(e.object.Name)
		}
		if h != (pool.Handle{}) && survives(p, h) {
			e.reused, e.handle = true, h
		}
	}
	for i, count := range s.checkCapacity(survivorCounts) {
		if count+survivorCounts[i] > pools[i].Cap() {
			_ = pools[i].Counter().Refuse() // For the play report; s.errs has the error.
		}
	}
	if s.errs == nil {
		s.fillAll()
	}
	if err := s.joinErrors(); err != nil {
		return nil, err
	}
	return &Plan{s, slices.Clone(pools)}, nil
}

// Spawns reports whether the plan has an object for o, which should then not
// be drawn or collided with as part of the map.
func (p *Plan) Spawns(o *tiled.Object) bool { return p.isSpawned(o) }

// CheckAssets reports each sprite, character or other asset that the map names
// and that is not loaded.
func (p *Plan) CheckAssets() error {
	p.errs = nil
	for _, e := range p.entries {
		for _, link := range e.references {
			if link.target != nil || e.reused {
				continue
			}
			if _, ok := p.pools[link.kind].Find(link.property.Value); !ok {
				p.addError(link.property.Errorf("no %s is named %q; load it before the map", p.specs[link.kind].Type.Name, link.property.Value))
			}
		}
	}
	return p.joinErrors()
}

// Spawn creates the objects, and returns them in file order. Call it after
// releasing the objects that do not survive. It fails, and changes no object,
// if they have not been released or if [Plan.CheckAssets] fails.
func (p *Plan) Spawn() ([]SpawnedObject, error) {
	if err := p.CheckAssets(); err != nil {
		return nil, err
	}
	live := make([]int, len(p.pools))
	for i, objects := range p.pools {
		live[i] = objects.Len()
	}
	if p.checkCapacity(live); p.errs != nil {
		return nil, p.joinErrors()
	}
	for i, e := range p.entries {
		if err := p.acquireHandle(e); err != nil {
			for _, e := range p.entries[:i] {
				if !e.reused {
					p.pools[e.kind].Release(e.handle)
				}
			}
			return nil, p.makeObjectError(e.object, "%w", err)
		}
	}
	spawned := make([]SpawnedObject, len(p.entries))
	for i, e := range p.entries {
		p.writeFields(e)
		o := e.object
		spawned[i] = SpawnedObject{o, p.pools[e.kind], e.handle, e.reused, o.Center(), p.getProjectedSize(o), o.Angle, o.ActorLayer}
	}
	return spawned, nil
}

// getProjectedSize returns the object's size after the map's projection and
// before rotation.
func (p *Plan) getProjectedSize(o *tiled.Object) geom.Vec2 {
	if o.Tile != nil {
		return o.Size
	}
	return p.m.GetProjection().BoundBox(o.GetLocalBounds().Size()).Size()
}

var errSurvivorReleased = errors.New("the surviving object that represents it has been released")

func (p *Plan) acquireHandle(e *entry) (err error) {
	switch objects := p.pools[e.kind]; {
	case e.reused:
		if _, ok := objects.Resolve(e.handle); !ok {
			err = errSurvivorReleased
		}
	case objects.Type().NameLength > 0 && e.object.Name != "":
		e.handle, err = objects.TakeNamed(e.object.Name)
	default:
		e.handle, err = objects.Take()
	}
	return err
}

// writeFields gives a spawned object the values prepared for it.
func (p *Plan) writeFields(e *entry) {
	objects := p.pools[e.kind]
	memory := objects.Object(e.handle.Slot)
	if e.reused {
		setPos(&objects.Type().Record, memory, e.object)
		return
	}
	for _, link := range e.references {
		var h pool.Handle
		switch target := link.target; {
		case target == nil:
			h, _ = p.pools[link.kind].Find(link.property.Value)
		case target.kind == link.kind:
			h = target.handle
		default:
			h = p.pools[target.kind].Component(target.handle)
		}
		storeValue(link.memory, h)
	}
	copy(memory, e.fields)
	if e.actor != nil {
		copy(objects.ComponentPool().Object(objects.Component(e.handle).Slot), e.actor)
	}
}

// storeValue writes v at the start of memory, which may be unaligned.
func storeValue[T comparable](memory []byte, v T) {
	copy(memory, unsafe.Slice((*byte)(unsafe.Pointer(&v)), unsafe.Sizeof(v)))
}

// setPos fills a record's pos field, if it has one.
func setPos(r *pool.Record, memory []byte, o *tiled.Object) {
	for _, f := range r.Fields {
		if f.Name == "pos" && f.Kind == pool.KindVec2 && f.Count == 0 && f.UpTo == 0 {
			storeValue(memory[f.Offset:], o.Center())
		}
	}
}
