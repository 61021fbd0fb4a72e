package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A contactPointSearch is the state of [Space.VisitContactPoints]. It is in the
// Space, since whatever a Terrain's visitor can reach escapes to the heap.
type contactPointSearch struct {
	space      *Space
	visitSolid func(*terrain.Solid) // collideSolid, bound once
	visit      func(point, normal geom.Vec2)
	actor      *generated.Actor
	cell       terrain.Cell
}

// VisitContactPoints calls visit with each point at which solid bodies in area
// touch each other or the terrain, and the normal there, for a debug view. It
// recomputes the manifolds of the last step's contacts. It does not allocate, but
// visit escapes: create it once.
func (s *Space) VisitContactPoints(area geom.Rect, visit func(point, normal geom.Vec2)) {
	search := &s.contactPoints
	search.visit = visit
	for _, c := range s.world.Contact.All() {
		if search.actor = s.getActor(c.A); search.actor == nil || c.Sensor || c.Part != 0 {
			continue
		}
		bounds, ok := s.shapes.computeBounds(search.actor)
		if !ok || !bounds.Overlaps(broad.BoxOf(area)) {
			continue
		}
		if other := s.getActor(c.B); other != nil {
			for part := range s.CountParts(other) {
				search.collide(s.PlacePart(other, part))
			}
		} else if c.B == (generated.ActorHandle{}) && s.terrain != nil {
			search.cell = getTileID(c).cell
			s.terrain.Solids(bounds.Rect().Grow(endGap), search.actor.Body.Mask, search.visitSolid)
		}
	}
	search.visit = nil
}

func (search *contactPointSearch) collideSolid(solid *terrain.Solid) {
	if solid.Cell == search.cell {
		search.collide(placeSolid(solid))
	}
}

func (search *contactPointSearch) collide(other planar.Body) {
	for part := range search.space.CountParts(search.actor) {
		placed := search.space.PlacePart(search.actor, part)
		if m := planar.Collide(&placed, &other, endGap); m.Err() == nil {
			for _, point := range m.Points[:m.Count] {
				search.visit(point.Pos, m.Normal)
			}
		}
	}
}
