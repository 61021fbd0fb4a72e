package overlay

import "github.com/akgl-go/akgl/narrowphase/geom"

var (
	jointColor   = geom.RGB(0x4de1ff)
	contactColor = geom.RGB(0xff5a4d)
)

// markerRadius is the size of an anchor or a contact point, in screen pixels.
const markerRadius = 3

// drawJoints draws each joint as its two anchors, joined to each other and to
// their actors.
func (o *Overlay) drawJoints() {
	space, pixel := o.config.Physics, 1/o.list.PixelScale()
	world, visible := space.World(), o.list.Visible()
	for handle := range world.PhysicsJoint.All() {
		joint := space.GetJoint(handle)
		if joint == nil {
			continue
		}
		anchorA, anchorB := space.PlaceJoint(joint)
		path := [...]geom.Vec2{anchorA, anchorA, anchorB, anchorB}
		if actor := world.Actor.Get(joint.A); actor != nil {
			path[0] = actor.Pos
		}
		if actor := world.Actor.Get(joint.B); actor != nil {
			path[3] = actor.Pos
		}
		for i, from := range path[:3] {
			to := path[i+1]
			if !geom.Span(from, to).Grow(markerRadius * pixel).Overlaps(visible) {
				continue
			}
			o.reserveItem()
			o.list.Line(from, to, 1.5*pixel, jointColor)
			if i < 2 {
				o.list.StrokeCircle(to, markerRadius*pixel, 1.5*pixel, jointColor)
			}
		}
	}
}

func (o *Overlay) drawContactPoint(point, normal geom.Vec2) {
	pixel := 1 / o.list.PixelScale()
	o.reserveItem()
	o.list.FillCircle(point, markerRadius*pixel, contactColor)
	o.list.Line(point.AddScaled(normal, -2*markerRadius*pixel), point.AddScaled(normal, 2*markerRadius*pixel), pixel, contactColor)
}
