package physics

import (
	"math"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/engine/physics/internal/workers"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// speculativeGap is the distance in pixels within which bodies have a contact
	// constraint even if they are not approaching.
	speculativeGap = 0.5
	// maxRotation and maxCircleRotation bound a rigid body's rotation in a step, in
	// radians. A contact's lever arms are constant over the step, which is exact
	// only for a circle.
	maxRotation       = math.Pi / 4
	maxCircleRotation = 3
)

// A rigidStage simulates the rigid bodies and the joints. Characters that touch
// them take part as bodies that cannot rotate, and are moved afterward by the mover.
type rigidStage struct {
	*pipeline
	// These are bound once, since a method value allocates.
	visitObstacleSolid, visitCastSolid, visitChecksumSolid func(*terrain.Solid)
	solveJob, commitJob                                    workers.Job

	collector   obstacleCollector
	cast        coreCast
	terrainSum  checksum
	solvers     []groupSolver // by worker
	solverCount int           // of those that have memory in this step

	rigidState
}

// rigidState is the part of a rigidStage that starts each step zeroed.
type rigidState struct {
	shapes []kernel.Shape // by body, as are the next five
	states []rigidBody
	forms  []shapeForm
	roots  []int32 // of the islands: a union-find forest
	rows   []int32 // in the solver's arrays; 0 if immobile
	boxes  []broad.Box

	classifier broad.Classifier
	index      broad.Index
	// candidates holds pairs of simple rigid bodies at its start, and at its end
	// the lists of each body's other obstacles: an obstacle and the next link.
	candidates              []broad.Pair
	pairCount, obstacleLink int
	kinematics              []int32 // the immovable bodies that move; body i has row i+1

	joints    []jointConstraint
	jointAxes []jointAxes // by joint; read only if it has axis rows
	groups    []group
	// The groups' ranges index these.
	sortedBodies, sortedJoints []int32
	sortedPairs                []broad.Pair
	manifolds                  []kernel.Manifold
	sources                    []manifoldSource
	uniforms                   kernel.Uniforms

	largestGroup  int
	sleeperCount  int
	waking        []bool // by island
	hasNewSleeper bool   // under gravity; see recordSupports
	solved        bool   // states holds the step's results
}

// A rigidBody is what the rigid-body stage knows of a body besides its Shape.
type rigidBody struct {
	// The step's result: the final velocity, and the change of pose.
	velocity, displacement kernel.Row

	arm           geom.Vec2 // from the actor's position to the center of mass
	acceleration  [3]float32
	damping       [2]float32 // linear and angular
	restTime      float32
	firstObstacle int32     // an index in candidates, or 0
	firstJoint    int32     // 1 + an index in joints
	jointSum      uint32    // of the checksums of its joints
	impulse       geom.Vec2 // on a character, for transferToCharacter
	keepsAwake    bool
	// hasEnergySource marks a spring, or a contact with a restitution above 1.
	hasEnergySource bool
	islandAwake     bool // at the root of an island
}

// A shapeForm selects the manifold routine for an awake rigid body.
type shapeForm uint8

const (
	formBox shapeForm = 1 << iota
	formCircle
	formConvex
	formOther // a compound, a dominant or sleeping body, or one that is not rigid
)

func (r *rigidStage) initialize(pl *pipeline) {
	r.pipeline, r.solvers = pl, make([]groupSolver, pl.space.workers.Count())
	r.visitObstacleSolid, r.visitCastSolid, r.visitChecksumSolid = r.collectSolid, r.castAgainstSolid, r.addSolidToChecksum
	r.solveJob, r.commitJob = r.solveGroup, r.commitGroup
}

func (r *rigidStage) allocateBodies() bool {
	if count := len(r.bodies); r.shapes == nil {
		r.shapes, r.states, r.forms = allocate[kernel.Shape](r.pipeline, count), allocate[rigidBody](r.pipeline, count), allocate[shapeForm](r.pipeline, count)
	}
	return r.fatalError == nil
}

// loadBody sets the solver's state of a rigid body. rotation is that of its angle.
func (r *rigidStage) loadBody(id int, actor *generated.Actor, rotation geom.Vec2) {
	if !r.allocateBodies() {
		return
	}
	b, spec, shape, state := &r.bodies[id], &actor.Body, &r.shapes[id], &r.states[id]
	b.finishProxy()
	mass := r.space.shapes.computeMass(&spec.Collider)
	*state = rigidBody{restTime: spec.History.RestTime, damping: [2]float32{spec.Drag, spec.AngularDrag}}
	state.arm = rotate(spec.Collider.Offset.Add(mass.centroid), rotation)
	shape.Center, shape.Rotation, shape.Half = actor.Pos.Add(state.arm), rotation, spec.Collider.Half
	shape.Friction, shape.Restitution, shape.RestitutionThreshold = b.friction, b.restitution, b.restitutionThreshold
	shape.InverseMass, shape.InverseInertia = b.inverseMass, getInverseInertia(spec, &mass)
	shape.BoundingRadius, shape.InnerRadius = mass.boundingRadius, b.innerRadius
	shape.Velocity, shape.AngularVelocity = r.limitVelocity(b, spec, actor.Vel, actor.AngularVel)
	acceleration := r.gravity.xy().Scale(spec.GravityScale)
	if spec.Force != (geom.Vec2{}) || spec.Torque != 0 {
		acceleration = acceleration.AddScaled(spec.Force, b.inverseMass)
		state.acceleration[2], state.keepsAwake = float32(spec.Torque*shape.InverseInertia), true
	}
	state.acceleration[0], state.acceleration[1] = acceleration.X, acceleration.Y
	switch {
	case b.isCompound || b.dominance != 0:
		r.forms[id] = formOther
	case b.kind == generated.ColliderKindBox && b.innerRadius >= minInnerRadius:
		r.forms[id] = formBox
	case b.kind == generated.ColliderKindCircle:
		r.forms[id] = formCircle
	default:
		r.forms[id] = formConvex
	}
	b.flags |= flagIf(spec.Asleep && !r.space.noSleep, isAsleep)
}

// limitVelocity applies MaxSpeed and the limits on motion in a step.
func (r *rigidStage) limitVelocity(b *body, spec *Body, vel geom.Vec2, angularVel float32) (geom.Vec2, float32) {
	if spec.MaxSpeed != 0 {
		vel = toVec3(vel, 0).clampLength(spec.MaxSpeed).xy()
	}
	if (abs(vel.X)+abs(vel.Y))*r.dt > maxTravel {
		vel = vel.Unit().Scale(min(vel.Len(), maxTravel/r.dt))
	}
	limit := float32(maxRotation)
	if b.kind == generated.ColliderKindCircle {
		limit = maxCircleRotation
	}
	if spec.Upright {
		angularVel = 0
	} else if abs(angularVel)*r.dt > limit {
		angularVel = copySign(limit/r.dt, angularVel)
	}
	return vel, angularVel
}

// loadOtherBody sets the solver's state of a body that is not rigid.
func (r *rigidStage) loadOtherBody(id int) {
	b := &r.bodies[id]
	spec, rotation := r.getSpec(b), computeRotation(b.getAngleAt(0))
	r.forms[id], r.states[id] = formOther, rigidBody{arm: rotate(spec.Collider.Offset, rotation)}
	r.shapes[id] = kernel.Shape{
		Center: b.start.xy(), Rotation: rotation, Half: spec.Collider.Half, Friction: b.friction, Restitution: b.restitution,
		Velocity: b.motion.xy().Scale(1 / r.dt), AngularVelocity: b.rotation / r.dt,
		BoundingRadius: b.getCoreRadius() + b.radius, InnerRadius: b.innerRadius,
		InverseMass: b.inverseMass, RestitutionThreshold: b.restitutionThreshold,
	}
}

// simulateRigidBodies runs the stages of the rigid bodies and joints.
func (pl *pipeline) simulateRigidBodies() {
	r := &pl.rigid
	if pl.census.rigidCount == 0 && pl.space.world.PhysicsJoint.Len() == 0 || pl.dt < minStepTime || len(pl.bodies) == 0 {
		return
	}
	if pl.census.rigidCount >= minGroupWeight {
		pl.space.workers.Wake()
	}
	if r.sleeperCount = pl.census.sleeperCount; !r.allocateBodies() {
		return
	}
	for id := range pl.bodies {
		if pl.bodies[id].flags&isRigid == 0 {
			r.loadOtherBody(id)
		}
	}
	for _, runStage := range [...]func(*rigidStage){
		(*rigidStage).loadJoints,
		(*rigidStage).wakeChangedIslands,
		(*rigidStage).findPairs,
		(*rigidStage).buildIslands,
		(*rigidStage).collideObstacles,
		(*rigidStage).solveGroups,
		(*rigidStage).solveContinuous,
		(*rigidStage).reportContacts,
		(*rigidStage).updateProxies,
	} {
		if runStage(r); pl.fatalError != nil {
			return
		}
	}
}

// getPointVelocity returns the velocity of the point of a rigid body that starts
// the step at point: its mean over the step, once that is known.
func (r *rigidStage) getPointVelocity(id int32, point geom.Vec2) geom.Vec2 {
	shape, moved := &r.shapes[id], &r.states[id].displacement
	arm := point.Sub(shape.Center)
	if !r.solved {
		return shape.Velocity.AddScaled(arm.Perp(), shape.AngularVelocity)
	}
	if r.bodies[id].kind == generated.ColliderKindCircle {
		return geom.V(moved[0], moved[1]).Scale(1 / r.dt) // A ball rolls under its rider.
	}
	return geom.V(moved[0], moved[1]).Add(arm.Rotate(moved[2]).Sub(arm)).Scale(1 / r.dt)
}

// getActorDisplacement returns how far the step moved a rigid body's actor.
func (s *rigidBody) getActorDisplacement() geom.Vec2 {
	moved := geom.Vec2{X: s.displacement[0], Y: s.displacement[1]}
	if s.arm != (geom.Vec2{}) && s.displacement[2] != 0 {
		moved = moved.Add(s.arm.Sub(s.arm.Rotate(s.displacement[2])))
	}
	return moved
}

// updateProxies gives the later stages the rigid bodies' paths, as if they were kinematic.
func (r *rigidStage) updateProxies() {
	needsAll := r.census.characterCount > 0 || r.census.anyFlags&(isSensor|followsParent) != 0
	if !needsAll && r.space.terrain == nil {
		return
	}
	for id := range r.bodies {
		b, state := &r.bodies[id], &r.states[id]
		if b.flags&(isRigid|isAsleep) != isRigid || !needsAll && b.flags&nearSensorTile == 0 {
			continue
		}
		actor, angle := &r.space.actors[b.slot], b.angle+state.displacement[2]
		var proxy shapeProxy
		if !r.space.shapes.describe(&proxy, actor, actor.Pos.Add(state.getActorDisplacement()), angle, computeRotation(angle)) {
			continue
		}
		b.shapeProxy, b.rotation, b.vel = proxy, state.displacement[2], vec3{x: state.velocity[0], y: state.velocity[1]}
		b.motion = b.pos.sub(b.start)
		b.flags = b.flags&^(isSharpBox|isFast) | flagIf(4*b.motion.dot(b.motion) > b.innerRadius*b.innerRadius, isFast)
		b.finishProxy()
		b.classifyRotation(&actor.Body.Collider)
	}
}

// loadCharacter prepares a character that joins an island. Its velocity already
// has a whole step's gravity, which the solver applies by substeps.
func (r *rigidStage) loadCharacter(id int32) {
	b := &r.bodies[id]
	if b.flags&wasOnFloor != 0 {
		r.updateCarry(b)
	}
	gravity := r.gravity.xy().Scale(r.getSpec(b).GravityScale)
	r.states[id].acceleration = [3]float32{gravity.X, gravity.Y}
	r.shapes[id].Velocity = b.vel.add(b.carry).clampLength(maxTravel/r.dt).xy().AddScaled(gravity, -r.dt)
}

// transferToCharacter applies the solver's result to a character that planned to
// move at the given velocity, and returns the velocity for the mover.
//
// Without joints, the character keeps its plan, since the mover stops it at the
// rigid bodies, and only takes the impulses that they gave it. With joints it
// follows the solver, except for the contacts that are the mover's to resolve.
func (r *rigidStage) transferToCharacter(id int32, planned vec3) vec3 {
	b, state := &r.bodies[id], &r.states[id]
	change := toVec3(state.impulse, 0).scale(b.inverseMass)
	solved := vec3{state.velocity[0] - b.carry.x, state.velocity[1] - b.carry.y, b.vel.z}
	if b.flags&hasJoint == 0 {
		// The impulses omit the reaction of a wall against which b is squeezed, so they
		// may not make it faster than the solver did.
		if change != (vec3{}) {
			b.vel = b.vel.add(change).clampLength(max(b.vel.length(), solved.length()))
		}
		return planned
	}
	b.vel = solved
	return vec3{state.displacement[0] / r.dt, state.displacement[1] / r.dt, planned.z}.sub(change)
}
