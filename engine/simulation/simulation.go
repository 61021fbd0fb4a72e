// Package simulation advances a world by one tick.
//
// A tick reads only its input, the pools and loaded assets, and writes only the
// pools and sound requests. It does not poll, draw, wait or allocate. Games use
// it through engine.Game.RunTick.
package simulation

import (
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/describe"
	"github.com/akgl-go/akgl/engine/internal/phasetimer"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/generated"
)

// ErrQuit is engine.ErrQuit. A hook may return it to end the game.
var ErrQuit = errors.New("the game has quit")

// A Type is one of a game's object types.
type Type[Context any] struct {
	Pool *pool.Pool
	// Update calls the Update method of the live object h. It is nil unless
	// the schema says update: true.
	Update func(c Context, h pool.Handle) error
}

// Hooks are the game's functions that a tick calls; see engine.Config. Any may
// be nil.
type Hooks[Context any] struct {
	OnCloseRequest, Update, AfterTick func(Context) error
	OnContact                         func(Context, *physics.Event) error
	OnSpriteEnd                       func(Context, generated.ActorHandle) error
}

// Config describes a [Simulation]. Only Types, Hooks and Timer are optional.
type Config[Context any] struct {
	// Context is the first argument of each hook and Update function.
	Context Context
	Hooks   Hooks[Context]
	Types   []Type[Context]

	TickRate int // in ticks a second
	Session  *Session
	Pools    *generated.World
	Saves    *save.World
	Assets   *asset.Manager
	Audio    *audio.Mixer
	Physics  *physics.Space
	Timer    *phasetimer.Timer
	// GetTerrain returns the current level's terrain, or nil.
	GetTerrain func() terrain.Terrain
}

// A Simulation runs the ticks of one world.
type Simulation[Context any] struct {
	config  Config[Context]
	state   *State
	dt      float32
	updater updater[Context]
	parents parentSolver
	// interrupted is set once a transition has replaced the world in this tick.
	interrupted bool
}

// New allocates all the memory that ticks use.
func New[Context any](config Config[Context]) *Simulation[Context] {
	s := &Simulation[Context]{config: config, state: config.Session.state, dt: GetTickSeconds(config.TickRate)}
	s.updater.init(config.Types, config.Pools.Actor.Core().Cap())
	s.parents.init(&config.Pools.Actor)
	return s
}

// GetTickSeconds returns the seconds that one tick simulates at tickRate.
func GetTickSeconds(tickRate int) float32 { return 1 / float32(tickRate) }

// RunTick runs one tick on the given input. An error from the game's code ends
// the tick there. The caller must not let a hook call RunTick.
func (s *Simulation[Context]) RunTick(in *input.State) error {
	session := s.config.Session
	s.state.Input, s.interrupted = *in, false
	s.config.Audio.BeginTick(session.Tick())
	defer s.config.Audio.EndTick()
	defer session.Store()
	if err := s.runStages(); err != nil {
		return fmt.Errorf("tick %d: %w", session.Tick(), err)
	}
	return nil
}

func (s *Simulation[Context]) runStages() error {
	timer := s.config.Timer
	timer.BeginPhase()
	for _, a := range s.config.Pools.Actor.All() {
		a.LastPos, a.LastAngle, a.LastElevation, a.Teleported = a.Pos, a.Angle, a.Elevation, false
	}
	s.RefreshPhysics()
	context, hooks := s.config.Context, &s.config.Hooks
	if s.state.Input.CloseRequested() {
		if err := CallHook("OnCloseRequest", hooks.OnCloseRequest, context); err != nil {
			return err
		}
	}
	if err := CallHook("Update", hooks.Update, context); err != nil {
		return err
	}
	timer.EndPhase(phasetimer.Update)
	if !s.state.IsStopped() {
		if err := s.stepWorld(); err != nil {
			return err
		}
	}
	defer timer.EndPhase(phasetimer.AfterTick)
	return CallHook("AfterTick", hooks.AfterTick, context)
}

// CallHook calls hook unless it is nil, and adds its name to any error.
func CallHook[Context any](name string, hook func(Context) error, context Context) error {
	if hook == nil {
		return nil
	}
	if err := hook(context); err != nil {
		return fmt.Errorf("in Config.%s: %w", name, err)
	}
	return nil
}

// stepWorld is the part of a tick that a pause skips.
func (s *Simulation[Context]) stepWorld() (err error) {
	completed := false
	s.config.Saves.BeginTick()
	defer func() {
		if errors.Is(err, ErrQuit) { // It is no failure, so deferred autosaves are written.
			s.config.Saves.AbandonTick()
		}
		s.config.Saves.EndTick(completed)
	}()
	if s.isEnabled(PhaseUpdate) {
		if err := s.updateObjects(); err != nil {
			return err
		}
	}
	s.followParents()
	s.config.Timer.EndPhase(phasetimer.Objects)
	if s.isEnabled(PhasePhysics) {
		if err := s.stepPhysics(); err != nil {
			return err
		}
	}
	s.config.Timer.EndPhase(phasetimer.Physics)
	if s.isEnabled(PhaseUpdate) {
		if err := s.animateActors(); err != nil {
			return err
		}
	}
	s.followParents()
	s.config.Timer.EndPhase(phasetimer.Animation)
	if !s.interrupted {
		s.config.Session.object.Tick++
	}
	completed = true
	return nil
}

func (s *Simulation[Context]) isEnabled(phase Phase) bool {
	return !s.interrupted && s.state.Options.Skip&phase == 0
}

func (s *Simulation[Context]) followParents() {
	if !s.interrupted {
		s.parents.positionChildren()
	}
}

// Interrupt makes the running tick, if any, skip its remaining updates, physics
// and animation, because a transition has replaced the objects.
func (s *Simulation[Context]) Interrupt() { s.interrupted = true }

// RefreshPhysics brings queries up to date with the actors and the terrain.
func (s *Simulation[Context]) RefreshPhysics() {
	s.config.Physics.SetTerrain(s.config.GetTerrain())
	s.config.Physics.InvalidateIndex()
}

func (s *Simulation[Context]) stepPhysics() error {
	space, actors := s.config.Physics, &s.config.Pools.Actor
	// A limit is reported from its counter, and does not end the tick.
	if err := space.Step(s.dt, ^s.state.Options.SkipLayers); err != nil && !errors.Is(err, limit.ErrReached) {
		return err
	}
	onContact := s.config.Hooks.OnContact
	if onContact == nil {
		return nil
	}
	events := space.Events()
	for i := 0; i < len(events) && !s.interrupted; i++ {
		if err := onContact(s.config.Context, &events[i]); err != nil {
			return fmt.Errorf("%s: Config.OnContact: %w", describe.Actor(actors, events[i].A), err)
		}
	}
	return nil
}

func (s *Simulation[Context]) animateActors() error {
	actors, onSpriteEnd := &s.config.Pools.Actor, s.config.Hooks.OnSpriteEnd
	for h, a := range actors.All() {
		if s.interrupted || s.state.Options.SkipsActor(a) || !s.config.Assets.Animate(a, s.dt) || onSpriteEnd == nil {
			continue
		}
		if err := onSpriteEnd(s.config.Context, h); err != nil {
			return fmt.Errorf("%s: Config.OnSpriteEnd: %w", describe.Actor(actors, h), err)
		}
	}
	return nil
}
