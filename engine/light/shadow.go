package light

import (
	"math"

	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/scene"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

const (
	// angleCount is the resolution of a shadow map. light.frag has the same constants.
	angleCount      = 512
	anglesPerRadian = angleCount / (2 * math.Pi)
	// maxPenumbraAngles bounds a penumbra's half width.
	maxPenumbraAngles = angleCount / 16
	// roundVertexCount is the vertices of the polygon that stands for a rounded shape.
	roundVertexCount = 16
)

// A shadowMap holds, for each direction from a light, the distance of the nearest occluder.
type shadowMap struct {
	distances [angleCount]float32
	edges     [angleCount]edgeSet
}

// A shadowCaster builds the shadow maps of one frame.
type shadowCaster struct {
	maps       []shadowMap           // by light
	directions [angleCount]geom.Vec2 // through the middle of each angle

	// visitSolid adds a solid to the map of the light at lightIndex. It is made once, since it escapes.
	visitSolid func(*terrain.Solid)
	lightIndex int
	lightPos   geom.Vec2

	vertices [max(planar.MaxPoints, roundVertexCount)]geom.Vec2
	row      []byte // an array here would fail cgo's pointer check
}

func (c *shadowCaster) initialize(lightCapacity int) {
	c.maps, c.row = make([]shadowMap, lightCapacity), make([]byte, 4*angleCount)
	for i := range c.directions {
		c.directions[i] = geom.Polar(1, (float32(i)+0.5)/anglesPerRadian)
	}
	c.visitSolid = func(s *terrain.Solid) {
		if s.Sensor {
			return
		}
		lo, hi := s.Bounds.Min(), s.Bounds.Max()
		polygon := append(c.vertices[:0], lo, geom.V(hi.X, lo.Y), hi, geom.V(lo.X, hi.Y))
		if !s.Full {
			polygon = c.buildPolygon(s.Shape, s.Pos)
		}
		c.addPolygon(&c.maps[c.lightIndex], c.lightPos, polygon, nearEdges)
	}
}

// castShadows fills the map of each light that has a ShadowMask.
func (c *shadowCaster) castShadows(services *system.Services, lights []Light) {
	ground := services.Levels.GetTerrain()
	var layers uint32
	for i := range lights {
		l := &lights[i]
		if l.ShadowMask == 0 {
			continue
		}
		layers |= l.ShadowMask
		for angle := range angleCount {
			c.maps[i].distances[angle] = l.Radius
		}
		if c.lightIndex, c.lightPos = i, l.Pos; ground != nil {
			ground.Solids(geom.Span(l.Pos, l.Pos).Grow(l.Radius), l.ShadowMask, c.visitSolid)
		}
	}
	if layers == 0 {
		return
	}
	for _, a := range services.Pools.Actor.All() {
		if a.Body.Layers&layers != 0 && a.Body.Collider.Kind != generated.ColliderKindNone && !a.Body.Sensor {
			c.addActor(services, a, lights)
		}
	}
}

// addActor adds a's collider, where it is drawn, to the maps of the lights that reach it.
func (c *shadowCaster) addActor(services *system.Services, a *generated.Actor, lights []Light) {
	drawn := *a
	drawn.Pos, drawn.Angle, _ = scene.Interpolate(a, services.Fraction())
	for part := range services.Physics.CountParts(&drawn) {
		body := services.Physics.PlacePart(&drawn, part)
		shape, bounds := body.Shape(), body.Bounds()
		var polygon []geom.Vec2
		for i := range lights {
			if l := &lights[i]; l.ShadowMask&a.Body.Layers != 0 && bounds.Clamp(l.Pos).Sub(l.Pos).LenSq() < l.Radius*l.Radius {
				if polygon == nil {
					polygon = c.buildPolygon(&shape, body.Pos())
				}
				c.addPolygon(&c.maps[i], l.Pos, polygon, farEdges)
			}
		}
	}
}

// buildPolygon returns a shape's vertices at pos, wound from +X toward +Y.
func (c *shadowCaster) buildPolygon(shape *planar.Shape, pos geom.Vec2) []geom.Vec2 {
	polygon := c.vertices[:0]
	if shape.Radius() == 0 {
		for i := range shape.Len() {
			polygon = append(polygon, pos.Add(shape.Point(i)))
		}
		return polygon
	}
	for vertex := range roundVertexCount {
		direction, support := c.directions[(2*vertex+1)*angleCount/(2*roundVertexCount)], shape.Point(0)
		for i := 1; i < shape.Len(); i++ {
			if shape.Point(i).Dot(direction) > support.Dot(direction) {
				support = shape.Point(i)
			}
		}
		polygon = append(polygon, pos.Add(support).AddScaled(direction, shape.Radius()))
	}
	return polygon
}

// An edgeSet selects the edges of a polygon at which its shadow starts.
type edgeSet bool

const (
	// nearEdges suit the terrain, whose adjacent solids form one wall.
	nearEdges edgeSet = true
	// farEdges leave a body itself lit.
	farEdges edgeSet = false
)

// addPolygon adds a convex polygon to m. One that contains the light casts no shadow,
// so a body can carry a light.
func (c *shadowCaster) addPolygon(m *shadowMap, light geom.Vec2, polygon []geom.Vec2, edges edgeSet) {
	isOutside := false
	for i := range polygon {
		isOutside = isOutside || polygon[i].Sub(light).Cross(polygon[(i+1)%len(polygon)].Sub(light)) < 0
	}
	if !isOutside {
		return
	}
	from := polygon[len(polygon)-1].Sub(light)
	for _, vertex := range polygon {
		to := vertex.Sub(light)
		if area := from.Cross(to); edges == nearEdges && area < 0 {
			c.addEdge(m, to, from, edges)
		} else if edges == farEdges && area > 0 {
			c.addEdge(m, from, to, edges)
		}
		from = to
	}
}

// addEdge adds the edge from a to b, which are relative to the light and in order of
// increasing angle. Edges that share a vertex leave no gap.
func (c *shadowCaster) addEdge(m *shadowMap, a, b geom.Vec2, edges edgeSet) {
	findFirstAngle := func(p geom.Vec2) int { return int(p.Angle()*anglesPerRadian + (angleCount + 0.5)) }
	first, edge, area := findFirstAngle(a), b.Sub(a), a.Cross(b)
	count := (findFirstAngle(b) - first) & (angleCount - 1)
	if count > angleCount/2+1 { // Rounding has reversed an edge that points at the light.
		return
	}
	for i := range count {
		angle := (first + i) & (angleCount - 1)
		if distance := area / c.directions[angle].Cross(edge); distance > 0 && distance < m.distances[angle] {
			m.distances[angle], m.edges[angle] = distance, edges
		}
	}
}

// encodeRow returns the texels of a light's shadow map, which last until the next call.
func (c *shadowCaster) encodeRow(lightIndex int, l *Light) []byte {
	m := &c.maps[lightIndex]
	nearest := findNearestOccluders(&m.distances, l)
	for angle, inverseRadius := 0, 1/l.Radius; angle < angleCount; angle++ {
		encodeTexel(c.row[4*angle:], m.distances[angle]*inverseRadius, nearest[angle]*inverseRadius)
		if c.row[4*angle+1] &^= 1; m.edges[angle] == nearEdges {
			c.row[4*angle+1] |= 1
		}
	}
	return c.row
}

// findNearestOccluders returns, for each angle, the distance of the nearest occluder
// whose penumbra can reach it. A nearer occluder has a wider penumbra, so this is a
// sliding-window minimum in each direction.
func findNearestOccluders(m *[angleCount]float32, l *Light) [angleCount]float32 {
	type occluder struct {
		distance float32
		lastStep int32 // that its penumbra reaches
	}
	var queue [angleCount + maxPenumbraAngles]occluder
	var halfWidths [angleCount]int32
	for angle, distance := range m {
		halfWidths[angle] = maxPenumbraAngles
		if width := l.SourceRadius*anglesPerRadian*(l.Radius-distance)/(l.Radius*distance) + 1; width < maxPenumbraAngles {
			halfWidths[angle] = int32(width)
		}
	}
	nearest := *m
	for _, direction := range [...]int32{1, -1} {
		head, tail := 0, 0
		for step := range int32(len(queue)) {
			angle := step * direction & (angleCount - 1)
			for tail > head && queue[tail-1].distance >= m[angle] {
				tail--
			}
			queue[tail] = occluder{m[angle], step + halfWidths[angle]}
			for tail++; queue[head].lastStep < step; {
				head++
			}
			if queue[head].distance < nearest[angle] {
				nearest[angle] = queue[head].distance
			}
		}
	}
	return nearest
}
