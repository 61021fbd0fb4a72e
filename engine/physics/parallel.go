package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/workers"
	"github.com/akgl-go/akgl/generated"
)

// This file shares the gather and the pair search among workers. Each gives
// exactly what its serial form does, and falls back on that in unusual cases.

const (
	// minParallelBodies is the body count below which waking workers costs more than it saves.
	minParallelBodies = 2048
	// gatherChunk is the number of bodies in one task.
	gatherChunk = 512
	// pairPartCount is the number of tasks in the pair search.
	pairPartCount = 16
)

// parallelStages holds the jobs, bound once, and their inputs and outputs.
type parallelStages struct {
	gatherJob, pairJob workers.Job
	workers            []workerState

	slots         []int32 // of the bodies to gather
	hasCharacters bool
	matrix        broad.Matrix
	pairs         [pairPartCount][]broad.Pair // nil if the part overflowed
}

type workerState struct {
	census     census
	hasInvalid bool
	pairBatch  broad.Batch // It also keeps workers off each other's cache lines.
}

func (p *parallelStages) initialize(pl *pipeline) {
	if count := pl.space.workers.Count(); count > 1 {
		p.gatherJob, p.pairJob, p.workers = pl.gatherChunk, pl.rigid.findPairsInPart, make([]workerState, count)
	}
}

func (pl *pipeline) usesWorkers() bool {
	return len(pl.bodies) >= minParallelBodies && pl.space.workers.Count() > 1
}

// gatherInParallel loads the bodies and fills the contact cache. It reports false,
// leaving no body loaded, if an actor is invalid.
func (pl *pipeline) gatherInParallel() bool {
	p, hasRigid := &pl.parallel, false
	pl.space.workers.Wake()
	p.slots, p.hasCharacters = pl.obstacleIDs, false
	for handle, actor := range pl.space.allActors() {
		if spec := &actor.Body; spec.Collider.Kind != generated.ColliderKindNone {
			p.slots = append(p.slots, int32(handle.Slot))
			pl.bodyOfSlot[handle.Slot] = int32(len(p.slots))
			hasRigid, p.hasCharacters = hasRigid || spec.Kind == generated.BodyKindRigid, p.hasCharacters || spec.Kind == generated.BodyKindDynamic
		}
	}
	if hasRigid && !pl.rigid.allocateBodies() {
		return true
	}
	for i := range p.workers {
		p.workers[i].census, p.workers[i].hasInvalid = census{}, false
	}
	pl.space.workers.Run(1+(len(p.slots)+gatherChunk-1)/gatherChunk, len(p.workers), p.gatherJob)
	for i := range p.workers {
		if p.workers[i].hasInvalid {
			pl.census = census{}
			clear(pl.bodyOfSlot)
			return false
		}
		pl.census.merge(&p.workers[i].census)
	}
	pl.bodies, pl.census.hasColliderless = pl.bodies[:len(p.slots)], len(p.slots) < len(pl.bodies)
	for id := 0; id < len(pl.bodies) && pl.census.characterCount > 0; id++ {
		if pl.bodies[id].flags&isCharacter == 0 {
			pl.obstacleIDs = append(pl.obstacleIDs, int32(id))
		}
	}
	return true
}

// gatherChunk is a [workers.Job]. Its first task fills the contact cache.
func (pl *pipeline) gatherChunk(task, worker int) {
	p := &pl.parallel
	if task == 0 {
		pl.fillContactCache(p.hasCharacters)
		return
	}
	state := &p.workers[worker]
	for id := (task - 1) * gatherChunk; id < min(task*gatherChunk, len(p.slots)); id++ {
		slot := uint32(p.slots[id])
		if pl.loadBody(id, slot, &pl.space.actors[slot]) {
			state.census.add(&pl.bodies[id])
		} else {
			state.hasInvalid = true
		}
	}
}

// findPairsInParallel adds the pairs that matrix allows, in the serial order. It
// reports false, having added none, if they are too unevenly spread for its buffers.
func (r *rigidStage) findPairsInParallel(matrix *broad.Matrix) bool {
	defer r.space.scratch.Release(r.space.scratch.Mark())
	p := &r.parallel
	for part := range p.pairs {
		if p.pairs[part] = allocate[broad.Pair](r.pipeline, 1+len(r.candidates)/4)[:0]; r.fatalError != nil {
			return true
		}
	}
	p.matrix = *matrix
	r.space.workers.Run(pairPartCount, len(p.workers), p.pairJob)
	for _, pairs := range p.pairs {
		if pairs == nil {
			return false
		}
	}
	for _, pairs := range p.pairs {
		r.addPairs(pairs)
	}
	return true
}

// findPairsInPart is a [workers.Job].
func (r *rigidStage) findPairsInPart(part, worker int) {
	p := &r.parallel
	found := p.pairs[part]
	r.index.FindPairsInPart(part, pairPartCount, &p.matrix, &p.workers[worker].pairBatch, func(pairs []broad.Pair) {
		if pairs = r.filterPairs(pairs); len(pairs) <= cap(found)-len(found) {
			found = append(found, pairs...)
		} else {
			found = nil
		}
	})
	p.pairs[part] = found
}
