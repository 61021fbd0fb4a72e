package physics

import (
	"cmp"
	"errors"
	"iter"
	"runtime"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/physics/internal/workers"
	"github.com/akgl-go/akgl/engine/physics/scratch"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase"
)

// A Backend moves the bodies of a Space. It reaches them through
// [Space.World], and reports contacts with [Space.Report]. For snapshots and
// replays to hold, it must keep all its state in the world's pools.
type Backend interface {
	// Step advances by dt seconds the actors whose draw layer is a bit of layers.
	Step(s *Space, dt float32, layers uint32) error
}

// None is the back end that moves nothing and reports nothing. Queries still
// work.
type None struct{}

// Step does nothing.
func (None) Step(*Space, float32, uint32) error { return nil }

// Backends returns the built-in back ends by name, in a new map.
func Backends() map[string]Backend {
	return map[string]Backend{"none": None{}, "arcade": Arcade{}}
}

const (
	// DefaultSubsteps is the value of a zero Config.Substeps.
	DefaultSubsteps = 4
	// MaxSubsteps and MaxWorkers bound Config.Substeps and Config.Workers.
	MaxSubsteps = 64
	MaxWorkers  = 64
	// maxDefaultWorkers bounds the worker count that a zero Config.Workers chooses.
	maxDefaultWorkers = 8
)

// Config describes a Space. Only World is required.
type Config struct {
	// World holds the actors, and the pools in which physics keeps its state.
	World *generated.World
	// Backend moves the bodies. Nil means Arcade.
	Backend Backend
	// Step provides each step's scratch memory. Nil makes an arena that is
	// always large enough.
	Step *arena.Arena
	// Tester measures 3D pairs. Nil makes one with an arena of its own.
	Tester *narrowphase.Tester
	// Settings apply until the game calls SetSettings.
	Settings Settings
	// Substeps is how often a step solves the rigid bodies. More make stacks and
	// joints stiffer. 0 means DefaultSubsteps.
	Substeps int
	// Workers is how many goroutines share a step, including its caller. It never
	// changes the result. 0 chooses from the processor count.
	Workers int
	// NoSleep keeps every rigid body awake.
	NoSleep bool
}

// A Space is the physics of one world. It has no lock.
type Space struct {
	world    *generated.World
	actors   []generated.Actor // the pools' objects, by slot
	joints   []Joint
	events   []Event
	backend  Backend
	scratch  *arena.Arena
	settings Settings
	terrain  terrain.Terrain
	shapes   shapeRegistry
	workers  *workers.Pool
	substeps int
	noSleep  bool

	bodyError     BodyError
	jointError    JointError
	settingsError settingsError
	badQuery      bool

	pipeline      pipeline
	index         Index
	contactPoints contactPointSearch
	search        search
}

// New returns a Space over c.World, and allocates all the memory it will use.
func New(c Config) (*Space, error) {
	switch {
	case c.World == nil:
		return nil, errors.New("physics: Config.World is nil")
	case c.Substeps < 0 || c.Substeps > MaxSubsteps:
		return nil, &settingsError{invalidField{"physics.substeps", float32(c.Substeps), "1 to 64"}}
	case c.Workers < 0 || c.Workers > MaxWorkers:
		return nil, &settingsError{invalidField{"physics.workers", float32(c.Workers), "0 to 64"}}
	}
	actors := c.World.Actor.Core()
	s := &Space{
		world:    c.World,
		actors:   pool.Items[generated.Actor](actors),
		joints:   pool.Items[Joint](c.World.PhysicsJoint.Core()),
		events:   pool.Items[Event](c.World.PhysicsEvent.Core()),
		backend:  c.Backend,
		scratch:  c.Step,
		settings: c.Settings,
		shapes:   shapeRegistry{tester: c.Tester, defined: map[uint32]*definition{}},
		substeps: cmp.Or(c.Substeps, DefaultSubsteps),
		noSleep:  c.NoSleep,
	}
	if err := s.validateSettings(c.Settings); err != nil {
		return nil, err
	}
	if s.backend == nil {
		s.backend = Arcade{}
	}
	if s.scratch == nil {
		size := scratch.Size(actors.Cap(), c.World.Contact.Core().Cap(), len(s.joints))
		s.scratch = arena.New(arena.Config{Name: "step", Min: size, Max: size})
	}
	if s.shapes.tester == nil {
		s.shapes.tester = narrowphase.NewTester(nil, narrowphase.Options{})
	}
	// A small world has too little work to share.
	s.workers = workers.New(cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), maxDefaultWorkers, 1+actors.Cap()/(2*minGroupWeight))))
	runtime.AddCleanup(s, (*workers.Pool).Close, s.workers)
	s.pipeline.initialize(s)
	s.initQueries()
	s.contactPoints.space, s.contactPoints.visitSolid = s, s.contactPoints.collideSolid
	return s, nil
}

// Close stops the worker goroutines, as garbage collection of s would. The
// Space remains usable, with one worker.
func (s *Space) Close() { s.workers.Close() }

// ErrTime reports a step whose length is negative, NaN or over an hour.
var ErrTime = errors.New("physics: a step's dt must be from 0 to 3600 seconds")

// Step has the back end advance, by dt seconds, the actors whose draw layer is
// a bit of layers. The others stay where they are, as obstacles. It does not allocate.
//
// An error leaves the world consistent, and Events still holds what could be
// reported. One matching [arena.ErrExhausted] means that nothing moved. Any
// other means that the step was made: without a body or joint that is invalid
// ([ErrInvalid]), or with some events deferred until there is capacity
// ([limit.ErrReached]).
func (s *Space) Step(dt float32, layers uint32) error {
	s.world.PhysicsEvent.Clear()
	if !(dt >= 0 && dt <= 3600) {
		return ErrTime
	}
	s.removeOrphanedJoints()
	err := s.backend.Step(s, dt, layers)
	s.InvalidateIndex()
	if s.badQuery && err == nil {
		s.badQuery, err = false, errQuery
	}
	return err
}

// World returns the pools that s works on.
func (s *Space) World() *generated.World { return s.world }

func (s *Space) getActor(h generated.ActorHandle) *generated.Actor {
	return pool.Get(s.world.Actor.Core(), s.actors, pool.Handle(h))
}

func (s *Space) getHandle(slot uint32) generated.ActorHandle {
	return generated.ActorHandle(s.world.Actor.Core().At(slot))
}

func (s *Space) allActors() iter.Seq2[generated.ActorHandle, *generated.Actor] {
	return pool.All[generated.ActorHandle](s.world.Actor.Core(), s.actors)
}

// Scratch returns the step arena. A back end releases what it allocates before
// its Step returns.
func (s *Space) Scratch() *arena.Arena { return s.scratch }

// Tester returns the 3D narrowphase.
func (s *Space) Tester() *narrowphase.Tester { return s.shapes.tester }

// Terrain returns the terrain that steps and queries test, or nil.
func (s *Space) Terrain() terrain.Terrain { return s.terrain }

// SetTerrain replaces the terrain. Nil means none.
func (s *Space) SetTerrain(t terrain.Terrain) { s.terrain = t }
