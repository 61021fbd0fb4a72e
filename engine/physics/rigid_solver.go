package physics

import (
	"math"
	"unsafe"

	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/engine/physics/scratch"
)

// Contacts and joints are soft constraints: stiff, damped springs whose frequency
// is a fraction of the substep rate, so that more substeps make them stiffer.
const (
	contactHertzFraction = 0.25
	contactDampingRatio  = 10
	jointHertzFraction   = 0.25
	jointDampingRatio    = 2
	// maxPushSpeed caps the speed at which overlaps separate, in pixels per second.
	maxPushSpeed = 96
)

// computeSoftness returns the coefficients of an implicit spring over a substep of
// h seconds: the fraction of the error corrected per second, and the mass scale.
func computeSoftness(hertz, dampingRatio, h float32) (biasRate, massScale float32) {
	omega := float32(2 * math.Pi * hertz)
	sum := float32(2*dampingRatio) + float32(h*omega)
	stiffness := min(float32(h*omega*sum), maxMagnitude)
	return omega / sum, stiffness / (1 + stiffness)
}

// boxBatchCount is the number of batches of pairs that are collided at once.
const boxBatchCount = 16

// A groupSolver is one worker's state while it solves a group.
type groupSolver struct {
	stage          *rigidStage
	group          *group
	memory         []uint64 // from the step arena
	free           []uint64 // the part of memory that the group has not used
	uniforms       kernel.Uniforms
	coloring       kernel.Coloring
	boxBatches     [boxBatchCount]kernel.PairBatch
	pairSlots      [boxBatchCount * kernel.LaneCount][2]uint32
	isGuessCorrect [boxBatchCount * kernel.LaneCount]bool

	// By row: 0 is immobile, then come the kinematic bodies, then the group's.
	velocities, displacements []kernel.Row
	initial                   []kernel.Row // the velocities as the step began
	unconstrained             []kernel.Row // as forces alone left them in this substep
	forces                    []rowForces
	used                      []uint32 // for coloring

	contacts                      kernel.Batches[kernel.ContactBatch]
	points                        kernel.Batches[kernel.PointBatch]
	axes                          kernel.Batches[kernel.AxisBatch]
	hasRestitution                bool
	hasBreakable                  bool
	jointBiasRate, jointMassScale float32
	_                             [64]byte // keeps workers off each other's cache lines
}

// rowForces are what one substep does to a velocity: an increment, then damping.
type rowForces struct {
	increment [3]float32
	damping   [2]float32
}

// takeMemory returns count uninitialized values from the solver's memory.
func takeMemory[T any](s *groupSolver, count int) []T {
	var value T
	// Whole cache lines keep vector loads from straddling two.
	words := (count*int(unsafe.Sizeof(value)) + 63) / 64 * 8
	block := s.free[:words]
	s.free = s.free[words:]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(block))), count)
}

// solveGroups gives memory to as many workers as the arena's bound allows, and runs them.
func (r *rigidStage) solveGroups() {
	r.solved = true
	if len(r.groups) == 0 {
		return
	}
	defer r.space.scratch.Release(r.space.scratch.Mark())
	h := r.dt / float32(r.space.substeps)
	r.uniforms = kernel.Uniforms{StepTime: r.dt, SubstepTime: h, SubstepRate: 1 / h, MinContactBias: -maxPushSpeed, RestitutionSlop: beginGap}
	r.uniforms.ContactBiasRate, r.uniforms.ContactMassScale = computeSoftness(contactHertzFraction/h, contactDampingRatio, h)

	// Worker 0 takes the largest group, so the others need only fit the second largest.
	largest, secondSize := 0, 0
	for i := range r.groups {
		g := &r.groups[i]
		pointCount, axisCount := 0, 0
		for _, index := range sliceRange(r.sortedJoints, g.joints) {
			pointCount, axisCount = pointCount+r.joints[index].countPoints(), axisCount+r.joints[index].countAxes()
		}
		g.memorySize = scratch.SizeSolver(1+len(r.kinematics)+g.bodies.getLength(), g.manifolds.getLength(), pointCount, axisCount)
		if i > 0 {
			secondSize = max(secondSize, min(g.memorySize, r.groups[largest].memorySize))
		}
		if g.memorySize > r.groups[largest].memorySize {
			largest = i
		}
	}
	r.largestGroup, r.solverCount = largest, 0
	budget := scratch.SizeSolverBudget(len(r.space.actors), len(r.cache.records), len(r.space.joints))
	for size := r.groups[largest].memorySize; r.solverCount < min(len(r.solvers), len(r.groups)) && size <= budget; size = secondSize {
		r.solvers[r.solverCount].memory = allocate[uint64](r.pipeline, size/8)
		r.solverCount, budget = r.solverCount+1, budget-size
	}
	if r.fatalError == nil {
		r.space.workers.Run(len(r.groups), r.solverCount, r.solveJob)
	}
}

// solveGroup is a [workers.Job]. It writes only what belongs to its group.
func (r *rigidStage) solveGroup(task, worker int) {
	s := &r.solvers[worker]
	s.stage, s.group, s.uniforms = r, &r.groups[(task+r.largestGroup)%len(r.groups)], r.uniforms
	s.free = s.memory[-uintptr(unsafe.Pointer(unsafe.SliceData(s.memory)))%64/8:]
	s.loadRows()
	s.batchContacts()
	s.batchJoints()
	for substep := range r.space.substeps {
		s.runSubstep(substep == 0)
	}
	manifolds := kernel.ViewManifolds(r.manifolds)
	if s.hasRestitution {
		accelerations := s.unconstrained // The substeps no longer need these rows.
		for i := range s.forces {
			accelerations[i] = kernel.Row{s.forces[i].increment[0] * s.uniforms.SubstepRate, s.forces[i].increment[1] * s.uniforms.SubstepRate}
		}
		s.contacts.Run(r.mode, func(mode kernel.Mode, batches []kernel.ContactBatch) {
			mode.ApplyRestitution(batches, &s.uniforms, manifolds, s.velocities, accelerations)
		})
	}
	if s.hasRestitution || s.group.joints.getLength() > 0 {
		s.limitEnergy()
	}
	r.mode.StoreContacts(s.contacts.All, &s.uniforms, manifolds)
	s.storeJoints()
	s.storeContacts()
	s.storeBodies()
}

func (s *groupSolver) loadRows() {
	r := s.stage
	count, h := 1+len(r.kinematics)+s.group.bodies.getLength(), s.uniforms.SubstepTime
	s.velocities, s.displacements = takeMemory[kernel.Row](s, count), takeMemory[kernel.Row](s, count)
	s.initial, s.unconstrained = takeMemory[kernel.Row](s, count), takeMemory[kernel.Row](s, count)
	s.forces, s.used = takeMemory[rowForces](s, count), takeMemory[uint32](s, count)
	s.initial[0], s.forces[0] = kernel.Row{}, rowForces{}
	row := 1
	for _, ids := range [...][]int32{r.kinematics, sliceRange(r.sortedBodies, s.group.bodies)} {
		for _, id := range ids {
			shape, state := &r.shapes[id], &r.states[id]
			// Adding 0 turns -0 into 0, so that a zero impulse leaves a shared row as it is.
			v, f := &s.initial[row], &s.forces[row]
			v[0], v[1], v[2], v[3] = shape.Velocity.X+0, shape.Velocity.Y+0, shape.AngularVelocity+0, 0
			f.increment[0], f.increment[1], f.increment[2] = state.acceleration[0]*h, state.acceleration[1]*h, state.acceleration[2]*h
			f.damping[0], f.damping[1] = 1/(1+float32(state.damping[0]*h)), 1/(1+float32(state.damping[1]*h))
			row++
		}
	}
	copy(s.velocities, s.initial)
	copy(s.unconstrained, s.initial)
	clear(s.displacements)
}

func (s *groupSolver) resetColoring() { s.coloring.Reset(s.used, int32(1+len(s.stage.kinematics))) }

// getRowB returns the row of a manifold's side B. source is nil for a pair.
func (r *rigidStage) getRowB(m *kernel.Manifold, source *manifoldSource) int32 {
	if m.BodyB < 0 || source.immobile && r.bodies[m.BodyB].flags&isCharacter != 0 {
		return 0
	}
	return r.rows[m.BodyB]
}

// batchContacts computes the remaining manifolds, and assigns each active one a lane.
func (s *groupSolver) batchContacts() {
	r, g := s.stage, s.group
	manifolds, sources := sliceRange(r.manifolds, g.manifolds), sliceRange(r.sources, g.sources)
	s.resetColoring()
	for i := range sources {
		manifolds[i].Color = s.coloring.AssignColor(r.rows[manifolds[i].BodyA], r.getRowB(&manifolds[i], &sources[i]))
	}
	s.collidePairs()
	manifolds = sliceRange(r.manifolds, g.manifolds)
	var padding kernel.ContactBatch
	r.manifolds[g.manifolds.end] = kernel.Manifold{}
	for lane := range padding.Manifold {
		padding.Manifold[lane] = g.manifolds.end
	}
	memory := takeMemory[kernel.ContactBatch](s, s.coloring.CountBatches())
	s.contacts, s.hasRestitution = kernel.LayOut(&s.coloring, memory, &padding), false
	for i := range manifolds {
		m := &manifolds[i]
		index, lane := s.coloring.TakeLane(m.Color)
		batch := &memory[index]
		batch.Manifold[lane], batch.BodyA[lane] = g.manifolds.start+int32(i), r.rows[m.BodyA]
		if i < len(sources) {
			batch.BodyB[lane] = r.getRowB(m, &sources[i])
		} else {
			batch.BodyB[lane] = r.rows[m.BodyB]
		}
		if m.Restitution > 0 {
			state := &r.states[m.BodyA]
			s.hasRestitution, state.hasEnergySource = true, state.hasEnergySource || m.Restitution > 1
		}
	}
}

// runSubstep integrates the velocities, warm-starts, solves, integrates the
// positions and relaxes.
func (s *groupSolver) runSubstep(first bool) {
	mode, u := s.stage.mode, &s.uniforms
	solveJoints := func() {
		s.axes.Run(mode, func(mode kernel.Mode, batches []kernel.AxisBatch) { mode.SolveAxes(batches, u, s.velocities) })
		s.points.Run(mode, func(mode kernel.Mode, batches []kernel.PointBatch) { mode.SolvePoints(batches, u, s.velocities) })
	}
	s.integrateVelocities()
	u.FirstSubstep, u.Relaxing = float32(toBit[uint8](first)), 0
	s.axes.Run(mode, func(mode kernel.Mode, batches []kernel.AxisBatch) {
		mode.WarmStartAxes(batches, u, s.displacements, s.velocities)
	})
	s.points.Run(mode, func(mode kernel.Mode, batches []kernel.PointBatch) {
		mode.WarmStartPoints(batches, u, s.displacements, s.velocities)
	})
	if first {
		s.contacts.Run(mode, func(mode kernel.Mode, batches []kernel.ContactBatch) {
			mode.WarmStartContacts(batches, u, kernel.ViewManifolds(s.stage.manifolds), s.initial, s.velocities)
		})
	}
	solveJoints()
	s.contacts.Run(mode, func(mode kernel.Mode, batches []kernel.ContactBatch) { mode.SolveContacts(batches, u, s.velocities) })
	if s.group.joints.getLength() > 0 {
		s.limitRotation()
	}
	s.integratePositions()
	u.Relaxing = 1
	solveJoints()
	s.contacts.Run(mode, func(mode kernel.Mode, batches []kernel.ContactBatch) {
		mode.RelaxContacts(batches, u, s.displacements, s.velocities)
	})
	if s.hasBreakable {
		s.trackPeakLoads()
	}
}

// integrateVelocities applies the forces. It also warm-starts every substep but
// the first: the accumulated impulses are exactly what changed the velocities in
// the last substep, so repeating that change applies them again, with no pass
// over the constraints.
func (s *groupSolver) integrateVelocities() {
	velocities, unconstrained := s.velocities[:len(s.forces)], s.unconstrained[:len(s.forces)]
	for i := range s.forces {
		f, v, u := &s.forces[i], &velocities[i], &unconstrained[i]
		x, y, w := float32((v[0]+f.increment[0])*f.damping[0]), float32((v[1]+f.increment[1])*f.damping[0]), float32((v[2]+f.increment[2])*f.damping[1])
		v[0], v[1], v[2] = x+(v[0]-u[0]), y+(v[1]-u[1]), w+(v[2]-u[2])
		u[0], u[1], u[2] = x, y, w
	}
}

func (s *groupSolver) integratePositions() {
	h, displacements := s.uniforms.SubstepTime, s.displacements[:len(s.velocities)]
	for i := range s.velocities {
		v, d := &s.velocities[i], &displacements[i]
		d[0], d[1], d[2] = d[0]+float32(v[0]*h), d[1]+float32(v[1]*h), d[2]+float32(v[2]*h)
	}
}
