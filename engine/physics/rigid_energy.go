package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// islandTotals are the sums over an island's bodies. The energies are doubled.
type islandTotals struct {
	initialEnergy, finalEnergy, gravityWork float32
	mass                                    float32
	momentum                                geom.Vec2
	hasEnergySource                         bool
}

// limitEnergy enforces the work-energy theorem on each passive island: its kinetic
// energy may grow by no more than the work of gravity. An excess is numerical
// error, from linearized joints under a heavy load or from restitution at coupled
// contacts, and would otherwise compound from step to step. It is removed by
// scaling the velocities relative to the island's center of mass, which conserves
// linear momentum.
func (s *groupSolver) limitEnergy() {
	r := s.stage
	ids, first := sliceRange(r.sortedBodies, s.group.bodies), 1+len(r.kinematics)
	totals := takeMemory[islandTotals](s, len(s.velocities)) // by the row of each island's root
	for i, id := range ids {
		shape, state, total := &r.shapes[id], &r.states[id], &totals[r.rows[r.roots[id]]]
		if r.roots[id] == id { // The root is its island's first body.
			*total = islandTotals{}
		}
		if state.keepsAwake || state.hasEnergySource || r.bodies[id].dominance != 0 {
			total.hasEnergySource = true
		}
		mass, inertia, v, moved := 1/shape.InverseMass, float32(0), &s.velocities[first+i], &s.displacements[first+i]
		if shape.InverseInertia > 0 {
			inertia = 1 / shape.InverseInertia
		}
		total.initialEnergy += computeDoubleEnergy(&s.initial[first+i], mass, inertia)
		total.finalEnergy += computeDoubleEnergy(v, mass, inertia)
		total.gravityWork += float32(2 * mass * (float32(state.acceleration[0]*moved[0]) + float32(state.acceleration[1]*moved[1])))
		total.mass, total.momentum = total.mass+mass, total.momentum.AddScaled(geom.V(v[0], v[1]), mass)
	}
	for i, id := range ids {
		// Negative work is not charged, since lifting bodies out of an overlap takes no velocity.
		total := &totals[r.rows[r.roots[id]]]
		limit := total.initialEnergy + clampToPositive(total.gravityWork)
		if !(total.finalEnergy > limit) || total.hasEnergySource {
			continue
		}
		mean := total.momentum.Scale(1 / total.mass)
		meanEnergy := total.momentum.Dot(mean)
		if meanEnergy > limit { // The excess came through an immovable body.
			mean, meanEnergy = geom.Vec2{}, 0
		}
		scale, v := sqrt((limit-meanEnergy)/(total.finalEnergy-meanEnergy)), &s.velocities[first+i]
		v[0], v[1], v[2] = mean.X+float32((v[0]-mean.X)*scale), mean.Y+float32((v[1]-mean.Y)*scale), v[2]*scale
	}
}

func computeDoubleEnergy(v *kernel.Row, mass, inertia float32) float32 {
	return float32(mass*(float32(v[0]*v[0])+float32(v[1]*v[1]))) + float32(inertia*v[2]*v[2])
}

// limitRotation bounds the angular velocities within a substep. A joint's Jacobian
// is linear in the rotation, so a faster spin would diverge. The change counts as
// an external force, which the next warm start does not repeat.
func (s *groupSolver) limitRotation() {
	limit := maxCircleRotation / s.uniforms.StepTime
	for i := 1 + len(s.stage.kinematics); i < len(s.velocities); i++ {
		if v := &s.velocities[i]; abs(v[2]) > limit {
			limited := copySign(limit, v[2])
			v[2], s.unconstrained[i][2] = limited, s.unconstrained[i][2]+(limited-v[2])
		}
	}
}
