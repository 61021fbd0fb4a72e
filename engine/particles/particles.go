// Package particles draws particle effects that are defined in YAML files.
//
// Particles are visual. They are not in the world, so they are neither saved nor
// hashed, and nothing about them can be read back into a tick. A rollback
// removes the particles of the ticks that it undoes, and running those ticks
// again makes the same ones, so every emission appears exactly once.
//
// A particle's motion is a closed-form function of its age. It is smooth at any
// frame rate, and costs nothing in a tick that emits none.
package particles

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Source is where and how an effect is emitted. Any field may be omitted.
type Source struct {
	Pos geom.Vec2
	// Vel is added to each particle's velocity.
	Vel geom.Vec2
	// Angle rotates the effect's direction and shape, in radians.
	Angle float32
	// Scale multiplies its sizes, distances and speeds. Zero means 1.
	Scale float32
	// Tint multiplies its colors.
	Tint draw.Tint
}

// A System holds a game's particles, up to engine.particles. Only [New] and
// [System.Load] allocate.
type System struct {
	services   *system.Services
	particles  []particle // in order of emission
	counter    limit.Counter
	primitives [primitiveCount]draw.Image
	level      *level.Level // that the particles belong to
	sweptTick  uint64       // at which expired particles were last removed

	// These describe the running tick, or else the last one.
	isTickRunning, isMuted bool
	step                   int
	tick, endTick          uint64
	// emissionCounts numbers the emissions of one tick that hash alike.
	emissionCounts [64]uint16
	untimedCount   uint64 // of emissions outside ticks
	random         rand.PCG
}

// A particle is the initial conditions of one particle.
type particle struct {
	emitter *emitter
	// emissionTime is in simulated seconds. The particle appears delay seconds later.
	emissionTime    float64
	delay, lifetime float32
	// tick and step identify the run of a tick that emitted it; tick is noTick if none did.
	tick uint64
	step int

	origin, sourceVel geom.Vec2
	offset, heading   geom.Vec2 // from the origin; a unit vector
	speed             float32
	sourceScale, size float32
	angle, spin       float32
	tint              geom.Color
}

const noTick = math.MaxUint64

// New returns a System. Call it once, in Config.Load.
func New(g system.Host) *System {
	services := g.GetServices()
	s := &System{
		services: services, particles: make([]particle, 0, services.Limits.Particles), step: system.NoStep,
		counter: limit.Counter{Key: "engine.particles", Unit: "particles", Capacity: services.Limits.Particles},
	}
	services.WatchLimits(&s.counter)
	services.ObserveTicks(tickObserver{s})
	return s
}

// Load loads an effect from a YAML file. Load the sprites that it names first.
// Like the Loader's own methods it collects its errors, and then returns nil.
func (s *System) Load(l *asset.Loader, file asset.Path) *Effect {
	s.loadPrimitives(l)
	effect, _ := l.Definition(file, new(Effect)).(*Effect)
	return effect
}

// Len returns the number of particles, including any that have expired since the last frame.
func (s *System) Len() int { return len(s.particles) }

// Clear removes every particle, as a change of level does.
func (s *System) Clear() {
	clear(s.particles)
	s.particles, s.counter.Used = s.particles[:0], 0
}

// Emit emits a burst: the count of each of the effect's emitters. Particles beyond
// engine.particles are omitted and counted. A nil effect emits nothing.
func (s *System) Emit(effect *Effect, source Source) {
	if !s.beginEmission(effect, &source) {
		return
	}
	for _, e := range effect.emitters {
		// This is uniform over the integers of the range.
		count := min(e.count.min+float32(s.getRandom()*(e.count.max-e.count.min+1)), e.count.max)
		s.spawn(e, &source, int(count), 0)
	}
}

// Stream emits one tick's share of each emitter's rate. Call it in every tick for
// as long as the effect should last, with the source's present position.
func (s *System) Stream(effect *Effect, source Source) {
	if !s.beginEmission(effect, &source) {
		return
	}
	tick, tickRate := float64(s.services.Tick()), s.getTickRate()
	for _, e := range effect.emitters {
		// The counts of consecutive ticks add up to the rate exactly.
		count := math.Floor(float64(e.rate)*(tick+1)/tickRate) - math.Floor(float64(e.rate)*tick/tickRate)
		s.spawn(e, &source, int(count), s.services.DT())
	}
}

// getTickRate recovers the exact rate, since multiples of DT drift from the game's time.
func (s *System) getTickRate() float64 { return math.Round(1 / float64(s.services.DT())) }

// beginEmission seeds the generator, and reports whether to emit. In a tick the
// seed depends on the tick, the effect and the approximate position, so a
// corrected tick repeats the same particles although it adds or drops other emissions.
func (s *System) beginEmission(effect *Effect, source *Source) bool {
	if effect == nil || s.isTickRunning && s.isMuted {
		return false
	}
	if s.followLevel(); s.services.Tick()-s.sweptTick > 1 {
		s.removeExpired() // No frame is being drawn.
	}
	if source.Scale == 0 {
		source.Scale = 1
	}
	if !s.isTickRunning {
		s.untimedCount++
		s.random.Seed(mixBits(s.untimedCount), effect.seed)
		return true
	}
	const cellSize = 64
	cellX, cellY := math.Floor(float64(source.Pos.X)/cellSize), math.Floor(float64(source.Pos.Y)/cellSize)
	hash := mixBits(mixBits(effect.seed^math.Float64bits(cellX)) ^ math.Float64bits(cellY))
	count := &s.emissionCounts[hash%uint64(len(s.emissionCounts))]
	*count++
	s.random.Seed(mixBits(hash+uint64(*count)), mixBits(s.tick))
	return true
}

// mixBits is the finalizer of SplitMix64.
func mixBits(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// getRandom returns a number from 0 up to 1.
func (s *System) getRandom() float32 { return float32(s.random.Uint64()>>40) / (1 << 24) }

func (s *System) sample(r valueRange) float32 {
	if r.min == r.max {
		return r.min
	}
	return r.min + (r.max-r.min)*s.getRandom()
}

// spawn adds count particles, spread evenly over some seconds.
func (s *System) spawn(e *emitter, source *Source, count int, seconds float32) {
	if freeCount := cap(s.particles) - len(s.particles); count > freeCount {
		s.counter.Refusals += count - freeCount
		count = freeCount
	}
	p := particle{emitter: e, emissionTime: s.services.Time(), tick: noTick, step: system.NoStep}
	if s.isTickRunning {
		p.emissionTime, p.tick, p.step = float64(s.tick)/s.getTickRate(), s.tick, s.step
	}
	p.sourceVel, p.sourceScale, p.tint = source.Vel, source.Scale, source.Tint.Color()
	for i := range count {
		streamDelay := seconds * float32(i) / float32(count)
		p.origin = source.Pos.AddScaled(source.Vel, streamDelay)
		p.delay, p.lifetime = streamDelay+s.sample(e.delay), s.sample(e.lifetime)
		direction := source.Angle + e.direction + e.spread*(s.getRandom()-0.5)
		p.heading, p.speed = geom.Polar(1, direction), s.sample(e.speed)
		switch e.shape {
		case shapeCircle:
			p.offset = p.heading.Scale(e.shapeSize.X * float32(math.Sqrt(float64(s.getRandom()))))
		case shapeRing:
			p.offset = p.heading.Scale(e.shapeSize.X)
		case shapeBox:
			p.offset = geom.V(s.getRandom()-0.5, s.getRandom()-0.5).Mul(e.shapeSize).Rotate(source.Angle)
		}
		p.size, p.angle, p.spin = s.sample(e.scale)*source.Scale, s.sample(e.rotation), s.sample(e.spin)
		if !e.isAligned {
			p.angle += source.Angle
		}
		s.particles = append(s.particles, p)
	}
	s.counter.SetUsed(len(s.particles))
}

func (s *System) followLevel() {
	if current := s.services.Levels.GetCurrent(); current != s.level {
		s.level = current
		s.Clear()
	}
}

// removeExpired also removes the particles of a future that a load has undone. In a
// tick it keeps them, since a rollback returns to that future and does not repeat the
// emissions that were made outside ticks.
func (s *System) removeExpired() {
	s.sweptTick = s.services.Tick()
	now, futureTime := s.services.Time(), (float64(s.sweptTick)+0.5)/s.getTickRate()
	liveCount := 0
	for i := range s.particles {
		if p := &s.particles[i]; float32(now-p.emissionTime)-p.delay < p.lifetime && (s.isTickRunning || p.emissionTime < futureTime) {
			if liveCount != i {
				s.particles[liveCount] = *p
			}
			liveCount++
		}
	}
	s.particles, s.counter.Used = s.particles[:liveCount], liveCount
}

// A tickObserver implements system.TickObserver.
type tickObserver struct{ *System }

// BeginTick removes the particles of this tick and later ones, if they have run before.
func (s tickObserver) BeginTick(step int, isMuted bool) {
	tick := s.services.Tick()
	if tick < s.endTick || step != system.NoStep && step <= s.step {
		s.particles = slices.DeleteFunc(s.particles, func(p particle) bool {
			return p.tick > tick && p.tick != noTick || p.tick == tick && p.step >= step
		})
	}
	s.isTickRunning, s.isMuted, s.step, s.tick = true, isMuted, step, tick
	clear(s.emissionCounts[:])
}

func (s tickObserver) EndTick() { s.isTickRunning, s.endTick = false, s.services.Tick() }
