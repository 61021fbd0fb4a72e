package physics

import (
	"cmp"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Arcade is the default back end. Each step runs these stages:
//
//  1. gather: copy the bodies into the step arena, and move the kinematic ones;
//  2. rigid bodies and joints: broadphase, islands, manifolds, warm start, solve,
//     relax, restitution and continuous collision;
//  3. the character mover: sweep each dynamic body against the terrain and the
//     other bodies, sliding along or bouncing off what it hits;
//  4. contacts between characters, and sensors: broadphase, manifolds,
//     restitution, warm start, solve and shock propagation;
//  5. commit: write the results to the pools, and report the events.
//
// Only the last stage changes the world, so a step that fails changes nothing.
type Arcade struct{}

// Step implements [Backend], in time near linear in the bodies and contacts.
func (Arcade) Step(s *Space, dt float32, layers uint32) error {
	defer s.scratch.Release(s.scratch.Mark())
	defer s.workers.Park()
	pl := &s.pipeline
	pl.beginStep(dt, layers)
	for _, runStage := range [...]func(*pipeline){
		(*pipeline).allocateContactCache,
		(*pipeline).gatherBodies,
		(*pipeline).simulateRigidBodies,
		(*pipeline).moveCharacters,
		(*pipeline).findContacts,
		(*pipeline).solveCharacterContacts,
	} {
		if runStage(pl); pl.fatalError != nil {
			return pl.fatalError
		}
	}
	pl.commitStep()
	return pl.firstError
}

// A pipeline holds the stages of a step. Nothing in it affects the next step.
type pipeline struct {
	space     *Space
	mode      kernel.Mode
	pairBatch broad.Batch
	mover     mover
	rigid     rigidStage
	parallel  parallelStages

	// tile stands for the piece of terrain being visited, which is solid.
	tile  body
	solid *terrain.Solid
	// ground stands for elevation 0, on which 3D bodies land.
	ground body

	stepState
}

// stepState is the part of a pipeline that starts each step zeroed.
type stepState struct {
	dt       float32
	layers   uint32
	gravity  vec3
	ups      [4]vec3 // by body.upIndex
	floorCos float32 // the minimum upward component of a floor's normal
	floorTan float32 // the maximum drop of a floor per pixel across
	// gravitySpeed is the speed that gravity adds in this step.
	gravitySpeed float32

	bodies      []body
	bodyOfSlot  []int32 // 1 + the index in bodies, or 0
	obstacleIDs []int32 // of the bodies that are not characters
	census      census

	cache          contactCache
	broadphase     broadphase
	characters     characterSolver
	shapeP, shapeQ cachedShape

	firstError error // the first error after which the step continued
	fatalError error
}

func (pl *pipeline) initialize(s *Space) {
	pl.space, pl.mode = s, kernel.DetectMode()
	pl.ground.flags = isStatic | isFixed | isSilent
	pl.tile.mask, pl.tile.eventMask, pl.tile.family, pl.tile.slot = All, All, noActor, noActor
	pl.mover.initialize(pl)
	pl.rigid.initialize(pl)
	pl.parallel.initialize(pl)
}

// defaultSlope is 50 degrees, so that the usual 45 is well within it.
const defaultSlope = 0.8726646

func (pl *pipeline) beginStep(dt float32, layers uint32) {
	settings := pl.space.Settings()
	pl.stepState = stepState{dt: dt, layers: layers, gravity: toVec3(settings.Gravity, -settings.Fall)}
	pl.rigid.rigidState = rigidState{}
	planarUp, spatialUp := toVec3(settings.Gravity.Neg(), 0).normalizeOr(vec3{y: -1}), pl.gravity.neg().normalizeOr(vec3{z: 1})
	pl.ups = [...]vec3{planarUp, spatialUp, planarUp.neg(), spatialUp.neg()}
	sin, cos := geom.Sincos(cmp.Or(settings.MaxSlope, defaultSlope))
	pl.floorCos, pl.floorTan = cos-1e-4, sin/cos // A slope of exactly MaxSlope is a floor.
	pl.gravitySpeed = float32(pl.gravity.length() * dt)
}

// recordError keeps the first error that does not abort the step.
func (pl *pipeline) recordError(err error) {
	if pl.firstError == nil {
		pl.firstError = err
	}
}

// refuseContact counts a pair for which engine.contacts has no capacity.
func (pl *pipeline) refuseContact() {
	pl.recordError(pl.space.world.Contact.Core().Counter().Refuse())
}

// allocate returns count uninitialized values from the step arena. On failure it
// sets fatalError, which the caller must test before using any allocation.
func allocate[T any](pl *pipeline, count int) []T {
	if pl.fatalError != nil {
		return nil
	}
	values, err := arena.AllocDirty[T](pl.space.scratch, count)
	pl.fatalError = err
	return values
}

func allocateZeroed[T any](pl *pipeline, count int) []T {
	values := allocate[T](pl, count)
	clear(values)
	return values
}

// buildIndex is [broad.Index.Build] that reports whether the step can continue.
func (pl *pipeline) buildIndex(index *broad.Index, boxes []broad.Box, classes []uint8, classifier *broad.Classifier) bool {
	if pl.fatalError == nil {
		pl.fatalError = index.Build(pl.space.scratch, boxes, classes, classifier.Count())
	}
	return pl.fatalError == nil
}
