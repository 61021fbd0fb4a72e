package simulation

import "github.com/akgl-go/akgl/generated"

// A parentSolver moves each child actor to its offset from its parent.
type parentSolver struct {
	actors      *generated.ActorPool
	pass        uint64
	visitedPass []uint64 // by slot
}

func (s *parentSolver) init(actors *generated.ActorPool) {
	s.actors, s.visitedPass = actors, make([]uint64, actors.Core().Cap())
}

func (s *parentSolver) positionChildren() {
	s.pass++
	for h, a := range s.actors.All() {
		if a.Parent != (generated.ActorHandle{}) {
			s.positionChild(h, a)
		}
	}
}

// positionChild positions a after its ancestors. Each actor is visited once in
// a pass, which also terminates a cycle of parents.
func (s *parentSolver) positionChild(h generated.ActorHandle, a *generated.Actor) {
	parent := s.actors.Get(a.Parent)
	if parent == nil || s.visitedPass[h.Slot] == s.pass {
		return
	}
	s.visitedPass[h.Slot] = s.pass
	s.positionChild(a.Parent, parent)
	offset := a.Offset
	if parent.Angle != 0 {
		offset = offset.Rotate(parent.Angle)
	}
	a.Pos, a.Teleported = parent.Pos.Add(offset), a.Teleported || parent.Teleported
}
