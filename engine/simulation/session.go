package simulation

import (
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/generated"
)

// A Session connects a [State] to the one object of the world's Session pool,
// which holds the tick number, the random generator, Flags and Follow.
type Session struct {
	state  *State
	pool   *generated.SessionPool
	object *generated.Session
	clone  *pool.Pool // the result of Source
}

// NewSession connects state to pools, and restores it from them.
func NewSession(state *State, pools *generated.World) *Session {
	s := &Session{state: state, pool: &pools.Session}
	s.clone = pool.NewEmptyClones([]*pool.Pool{s.pool.Core()})[0]
	s.Restore()
	return s
}

// Tick returns how many ticks the world has simulated.
func (s *Session) Tick() uint64 { return s.object.Tick }

// Seed seeds the random generator, unless the world has already run a tick.
func (s *Session) Seed(seed uint64) {
	if s.object.Tick == 0 {
		s.object.Random = seed
	}
}

// Restore reads the State from the pool, after a load or a copy. The pool is
// empty in a new world, and in a save from before the game had an engine.
func (s *Session) Restore() {
	if s.pool.Len() == 0 {
		_, _, _ = s.pool.Spawn() // An empty pool has capacity.
	}
	_, s.object = s.pool.First()
	s.state.Random = Random{&s.object.Random}
	s.state.Flags.bits.Store(s.object.Flags)
	s.state.Follow = s.object.Follow
}

// Store writes Flags and Follow to the pool. Each tick ends with it.
func (s *Session) Store() { s.storeIn(s.object) }

func (s *Session) storeIn(object *generated.Session) {
	object.Flags, object.Follow = s.state.Flags.bits.Load(), s.state.Follow
}

// Source implements the method of save.Host. For the Session pool it returns a
// clone with the present Flags and Follow, which may have changed since the last
// tick, so that a save, a hash or a copy writes nothing to the world.
func (s *Session) Source(p *pool.Pool) *pool.Pool {
	if p != s.pool.Core() {
		return p
	}
	s.clone.CopyFrom(p)
	s.storeIn(&pool.Items[generated.Session](s.clone)[0])
	return s.clone
}
