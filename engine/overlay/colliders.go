package overlay

import (
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

var (
	bodyColor     = geom.RGB(0x5dffa0)
	terrainColor  = geom.Color{R: 110, G: 190, B: 255, A: 170}
	sensorColor   = geom.RGB(0xffd84a)
	sleepingColor = geom.RGB(0x9aa0b0)
	oneWayColor   = geom.RGB(0xff8ae2)
)

// drawCollider draws one collider, with a line that is thin at any zoom.
func (o *Overlay) drawCollider(c *physics.Outline) {
	o.reserveItem()
	color := bodyColor
	switch {
	case c.Asleep:
		color = sleepingColor
	case c.Sensor:
		color = sensorColor
	case c.OneWay:
		color = oneWayColor
	case c.Actor == generated.ActorHandle{}:
		color = terrainColor
	}
	shape, pos, width := c.Shape.Shape(), c.Shape.Pos(), 1.5/o.list.PixelScale()
	var vertices [planar.MaxPoints]geom.Vec2
	for i := range shape.Len() {
		vertices[i] = pos.Add(shape.Point(i))
	}
	for i, vertex := range vertices[:shape.Len()] {
		offset := shape.Normal(i).Scale(shape.Radius())
		o.list.Line(vertex.Add(offset), vertices[(i+1)%shape.Len()].Add(offset), width, color)
		if shape.Radius() > 0 {
			o.list.StrokeCircle(vertex, shape.Radius(), width, color)
		}
	}
}
