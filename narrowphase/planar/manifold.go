package planar

// A Manifold holds the contact normal and contact points of two bodies.
type Manifold struct {
	// Normal is the unit vector from the first body to the second.
	Normal Vec2
	// Count is how many of Points are set: 0 if the bodies are too far apart, 2
	// where an edge lies along an edge, and otherwise 1.
	Count  int
	Points [2]ManifoldPoint
}

// A ManifoldPoint is one point of contact.
type ManifoldPoint struct {
	// Pos is the point in the world, midway between the two surfaces.
	Pos Vec2
	// Distance is the gap there along the normal; negative in an overlap.
	Distance float32
	// ID identifies the features of the two bodies that produced the point. It is
	// stable while the same edges are in contact, for warm starting.
	ID uint16
}

// Err returns [ErrInvalid] if the query's input was invalid, and otherwise nil.
func (m Manifold) Err() error { return errIf(m.Count > 0 && m.Normal == Vec2{}) }

// Collide returns the points at which a and b are at most margin apart. With a
// margin of 0 those are where they touch or overlap; pass more for speculative
// contacts. The normal and the minimum distance are those of [Contact]. A NaN
// margin is invalid.
func Collide(a, b *Body, margin float32) (m Manifold) {
	m.Set(a, b, margin)
	return m
}

// Set makes m what [Collide] returns. It saves copying the manifold, which for
// a pair of circles costs more than finding it.
func (m *Manifold) Set(a, b *Body, margin float32) {
	*m = Manifold{}
	// Circles have a fast path, because dispatch would dominate their cost.
	if b.shape.kind != kindCircle {
		m.collideAny(a, b, margin)
		return
	}
	var s Separation
	switch center, kind := b.pos.Sub(a.pos), a.shape.kind; {
	case kind == kindSegment:
		// This is separateSegmentPoint, whose call would cost a sixth of the time.
		n := a.shape.normals[0]
		if from := center.Sub(a.shape.points[0]); isCrossPositive(from, n) {
			s = separateVertices(from, n)
		} else if fromEnd := center.Sub(a.shape.points[1]); isCrossPositive(n, fromEnd) {
			s = separateVertices(fromEnd, n)
		} else {
			s = separateLinePoint(from, n)
		}
	case kind == kindCircle:
		s = separateVertices(center, defaultNormal())
	case kind == kindPolygon:
		s = separatePolygonPoint(&a.shape, center)
	case kind == kindBox:
		s = separateBoxPoint(&a.shape, center)
	default:
		m.collideAny(a, b, margin)
		return
	}
	if gap := s.Distance - (a.shape.radius + b.shape.radius); gap <= margin {
		back := b.shape.radius + float32(0.5*gap)
		m.Normal, m.Count, m.Points[0].Distance = s.Normal, 1, gap
		m.Points[0].Pos = Vec2{X: b.pos.X - float32(s.Normal.X*back), Y: b.pos.Y - float32(s.Normal.Y*back)}
	} else if margin != margin {
		m.Count, m.Points[0].Distance = 1, invalidDistance
	}
}

// collideAny is Set for any pair, given a zero m.
func (m *Manifold) collideAny(a, b *Body, margin float32) {
	sa, sb := &a.shape, &b.shape
	offset := b.pos.Sub(a.pos)
	maxDistance := sa.radius + sb.radius + margin
	switch {
	case sa.count == 0 || sb.count == 0 || margin != margin:
		m.Count, m.Points[0].Distance = 1, invalidDistance
	case sa.count > 1 && sb.count > 1:
		m.collideEdges(a, b, offset, maxDistance)
	default:
		s := separateCores(sa, sb, offset, maxDistance)
		if s.Distance > maxDistance {
			return
		}
		onA := sa.points[0]
		if sa.count > 1 {
			onA = sb.points[0].Add(offset).AddScaled(s.Normal, -s.Distance)
		}
		m.Normal, m.Count = s.Normal, 1
		m.Points[0].set(a, b, onA, s)
	}
}

// set makes p the point at which a's core, at onA, is separated from b's by s.
func (p *ManifoldPoint) set(a, b *Body, onA Vec2, s Separation) {
	normalOffset := 0.5 * (s.Distance + a.shape.radius - b.shape.radius)
	p.Pos.X = onA.X + float32(s.Normal.X*normalOffset) + a.pos.X
	p.Pos.Y = onA.Y + float32(s.Normal.Y*normalOffset) + a.pos.Y
	p.Distance = s.Distance - (a.shape.radius + b.shape.radius)
}

// collideEdges finds the manifold of two cores with edges, if they are at most
// maxDistance apart. Its points come from clipping the two facing edges against
// each other.
func (m *Manifold) collideEdges(a, b *Body, offset Vec2, maxDistance float32) {
	sa, sb := &a.shape, &b.shape
	s, edgeA, edgeB := separateEdges(sa, sb, offset, maxDistance)
	if s.Distance > maxDistance {
		return
	}
	tolerance := float32(roundingError * (sa.boundingRadius + sb.boundingRadius + fastMax(s.Distance, 0)))
	lo, hi := clipEdges(sa, sb, edgeA, edgeB, offset, s.Normal)
	if lo.x-hi.x > tolerance || lo.gap-s.Distance > tolerance && hi.gap-s.Distance > tolerance {
		edgeA, edgeB = findBestEdgePair(sa, sb, offset, s)
		lo, hi = clipEdges(sa, sb, edgeA, edgeB, offset, s.Normal)
	}
	idLo, idHi := uint16(edgeA<<8|sb.next(edgeB)), uint16(sa.next(edgeA)<<8|edgeB)
	m.Normal, m.Count = s.Normal, 2
	// The nearer point has exactly Contact's distance, and the other at least
	// that.
	single := hi.x-lo.x <= tolerance
	if hi.gap < lo.gap {
		if hi.gap, lo.gap = s.Distance, fastMax(lo.gap, s.Distance); single || lo.gap > maxDistance {
			m.Count, lo, idLo = 1, hi, idHi
		}
	} else if lo.gap, hi.gap = s.Distance, fastMax(hi.gap, s.Distance); single || hi.gap > maxDistance {
		m.Count = 1
	}
	along := s.Normal.Perp()
	m.Points[0].ID = idLo
	m.Points[0].set(a, b, along.Scale(lo.x).AddScaled(s.Normal, lo.y), Separation{lo.gap, s.Normal})
	if m.Count == 2 {
		m.Points[1].ID = idHi
		m.Points[1].set(a, b, along.Scale(hi.x).AddScaled(s.Normal, hi.y), Separation{hi.gap, s.Normal})
	}
}

// minEdgeAlignment is the cosine of the maximum angle, 60°, between the contact
// normal and the normal of an edge that contributes two points.
const minEdgeAlignment = 0.5

// A clipPoint is a point on an edge of a, and the gap from it to an edge of b. In
// its frame y runs along the normal, and x along the edges.
type clipPoint struct{ x, y, gap float32 }

// clipEdges returns the ends of the interval in which two edges overlap when
// projected along n. If there is none, hi.x < lo.x.
func clipEdges(a, b *Shape, edgeA, edgeB int, offset, n Vec2) (lo, hi clipPoint) {
	// The edges have opposite directions, so b's is reversed.
	a0, a1 := toNormalFrame(n, a.vertex(edgeA)), toNormalFrame(n, a.vertex(a.next(edgeA)))
	b0, b1 := toNormalFrame(n, b.vertex(b.next(edgeB)).Add(offset)), toNormalFrame(n, b.vertex(edgeB).Add(offset))
	// A misaligned edge is reduced to its nearest vertex: it gives no support, and
	// it would magnify the rounding error of x.
	if n.Dot(a.normal(edgeA)) < minEdgeAlignment {
		if a1.Y > a0.Y {
			a0 = a1
		}
		a1 = a0
	}
	if n.Dot(b.normal(edgeB)) > -minEdgeAlignment {
		if b1.Y < b0.Y {
			b0 = b1
		}
		b1 = b0
	}
	if a0.X < b0.X {
		y := interpolateY(a0, a1, b0.X)
		lo = clipPoint{b0.X, y, b0.Y - y}
	} else {
		lo = clipPoint{a0.X, a0.Y, interpolateY(b0, b1, a0.X) - a0.Y}
	}
	if b1.X < a1.X {
		y := interpolateY(a0, a1, b1.X)
		return lo, clipPoint{b1.X, y, b1.Y - y}
	}
	return lo, clipPoint{a1.X, a1.Y, interpolateY(b0, b1, a1.X) - a1.Y}
}

func toNormalFrame(n, p Vec2) Vec2 {
	return Vec2{X: float32(n.X*p.Y) - float32(n.Y*p.X), Y: float32(n.X*p.X) + float32(n.Y*p.Y)}
}

// fastMax is max without the instructions that propagate NaN.
func fastMax(x, y float32) float32 {
	if x > y {
		return x
	}
	return y
}

// interpolateY returns the Y at x of the edge from p to q, or that of its nearer
// end if x is beyond it.
func interpolateY(p, q Vec2, x float32) float32 {
	switch {
	case x <= p.X:
		return p.Y
	case x >= q.X:
		return q.Y
	}
	return p.Y + float32((q.Y-p.Y)*((x-p.X)/(q.X-p.X)))
}

// clipError returns how far a clipped edge pair is from reproducing the
// separation s.
func clipError(lo, hi clipPoint, s Separation) float32 {
	return max(lo.x-hi.x, min(lo.gap, hi.gap)-s.Distance)
}

// findBestEdgePair returns the two edges with the minimum clipError. It is
// needed only where adjacent edges are so nearly collinear that their normals do
// not identify the one in contact.
func findBestEdgePair(a, b *Shape, offset Vec2, s Separation) (edgeA, edgeB int) {
	minError := infinity
	for i := range a.core() {
		for j := range b.core() {
			lo, hi := clipEdges(a, b, i, j, offset, s.Normal)
			if residual := clipError(lo, hi, s); residual < minError {
				edgeA, edgeB, minError = i, j, residual
			}
		}
	}
	return edgeA, edgeB
}
