// Package scratch sizes the step arena for package physics. It is separate so
// that akglgen can use it without importing generated code.
package scratch

// What one step takes from the arena, in bytes. A test in package physics checks
// these against the sizes of its records.
const (
	perActor   = 456
	perContact = 408
	perJoint   = 104
	fixed      = 8 << 10

	// The stages of the characters reuse the rigid-body solver's memory.
	characterStagesPerActor = 232
)

// The rigid-body solver's memory, in bytes.
const (
	perContactBatch = 960
	perRow          = 116
	perPointBatch   = 864
	perAxisBatch    = 992
	solverAlignment = 11 * 64

	laneCount       = 8
	maxPadding      = 25 // batches
	maxAxesPerJoint = 6
)

const (
	// ManifoldsPerContact is how many candidate pairs of rigid bodies each unit of
	// engine.contacts allows, since not all of them touch.
	ManifoldsPerContact = 2
	// MinGroupWeight is the number of bodies, pairs and joints at which a group of
	// islands is large enough to be one worker's task.
	MinGroupWeight = 1024
)

// CountMaxManifolds returns the limit on candidate pairs for the given engine.contacts.
func CountMaxManifolds(contacts int) int { return ManifoldsPerContact*contacts + 16 }

// SizeSolver returns the bytes that one worker needs to solve a group of islands
// with the given numbers of bodies and constraints.
func SizeSolver(rows, contacts, points, axes int) int {
	countBatches := func(constraints int) int { return min(constraints, constraints/laneCount+maxPadding) }
	return solverAlignment + rows*perRow +
		countBatches(contacts)*perContactBatch + countBatches(points)*perPointBatch + countBatches(axes)*perAxisBatch
}

// SizeSolverBudget returns the bytes that all workers may use together, which are
// enough for one group that holds everything.
func SizeSolverBudget(actors, contacts, joints int) int {
	return SizeSolver(actors+1, CountMaxManifolds(contacts)+1, joints, maxAxesPerJoint*joints)
}

// Size returns the bytes of step arena that no step can exhaust in a world with
// the given engine.actors, engine.contacts and engine.joints.
func Size(actors, contacts, joints int) int {
	return fixed + actors*perActor + contacts*perContact + joints*perJoint +
		SizeSolverBudget(actors, contacts, joints) + actors*(characterStagesPerActor-perRow)
}
