package narrowphase

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
)

// A testShape describes a positioned shape in the format of the reference cases.
// Its methods share no geometry code with the package, so they are an
// independent oracle.
type testShape struct {
	Shape      string       `json:"shape"`
	Radius     float64      `json:"radius,omitzero"`
	HalfHeight float64      `json:"half_height,omitzero"`
	Half       [3]float64   `json:"half,omitzero"`
	Radii      [3]float64   `json:"radii,omitzero"`
	Points     [][3]float64 `json:"points,omitzero"`
	Pos        [3]float64   `json:"pos"`
	Quat       [4]float64   `json:"quat"`
}

func (s testShape) String() string {
	text, _ := json.Marshal(s)
	return string(text)
}

func fromArray(v [3]float64) Vec3 { return vec(v[0], v[1], v[2]) }
func toArray(v Vec3) [3]float64   { return [3]float64{v.X, v.Y, v.Z} }

func (s *testShape) shape() Shape {
	switch s.Shape {
	case "sphere":
		return Sphere(s.Radius)
	case "capsule":
		return Capsule(s.Radius, s.HalfHeight)
	case "box":
		return Box(fromArray(s.Half))
	case "cylinder":
		return Cylinder(s.Radius, s.HalfHeight)
	case "cone":
		return Cone(s.Radius, s.HalfHeight)
	case "ellipsoid":
		return Ellipsoid(fromArray(s.Radii))
	}
	var points []Vec3
	for _, p := range s.Points {
		points = append(points, fromArray(p))
	}
	hull, _ := Hull(points) // Every query reports an invalid hull.
	return hull
}

func (s *testShape) rotation() Quat {
	return Quat{X: s.Quat[0], Y: s.Quat[1], Z: s.Quat[2], W: s.Quat[3]}
}

func (s *testShape) bodyWithShape(shape Shape) *Body {
	return new(shape.At(fromArray(s.Pos), s.rotation()))
}

func (s *testShape) body() *Body { return s.bodyWithShape(s.shape()) }

func (s *testShape) isCurved() bool {
	return s.Shape == "cylinder" || s.Shape == "cone" || s.Shape == "ellipsoid"
}

func rotate(q [4]float64, v Vec3) Vec3 {
	axis := vec(q[0], q[1], q[2])
	t := axis.Cross(v).Scale(2 / (axis.LenSq() + q[3]*q[3]))
	return v.AddScaled(t, q[3]).Add(axis.Cross(t))
}

func compose(a, b [4]float64) [4]float64 {
	u, v := vec(a[0], a[1], a[2]), vec(b[0], b[1], b[2])
	w := u.Cross(v).AddScaled(v, a[3]).AddScaled(u, b[3])
	return [4]float64{w.X, w.Y, w.Z, a[3]*b[3] - u.Dot(v)}
}

// extent returns s's support distance from its position along the unit vector n.
func (s *testShape) extent(n Vec3) float64 {
	n = rotate([4]float64{s.Quat[0], s.Quat[1], s.Quat[2], -s.Quat[3]}, n)
	switch s.Shape {
	case "sphere", "capsule":
		return s.Radius + s.HalfHeight*math.Abs(n.Z)
	case "box":
		return fromArray(s.Half).Dot(abs(n))
	case "cylinder":
		return s.Radius*math.Hypot(n.X, n.Y) + s.HalfHeight*math.Abs(n.Z)
	case "cone":
		return max(s.HalfHeight*n.Z, s.Radius*math.Hypot(n.X, n.Y)-s.HalfHeight*n.Z)
	case "ellipsoid":
		return mulComponents(fromArray(s.Radii), n).Len()
	}
	maxDot := math.Inf(-1)
	for _, p := range s.Points {
		if along := fromArray(p).Dot(n); along > maxDot {
			maxDot = along
		}
	}
	return maxDot
}

// boundingRadius returns s's bounding radius about its position.
func (s *testShape) boundingRadius() float64 {
	r := max(fromArray(s.Half).Len(), slices.Max(s.Radii[:]), math.Hypot(s.Radius, s.HalfHeight))
	if s.Shape == "capsule" {
		r = s.Radius + s.HalfHeight
	}
	for _, p := range s.Points {
		r = max(r, fromArray(p).Len())
	}
	return r
}

// scaled returns s with every length, its position too, multiplied by k.
func (s testShape) scaled(k float64) testShape {
	scale := func(v [3]float64) [3]float64 { return toArray(fromArray(v).Scale(k)) }
	s.Radius, s.HalfHeight, s.Half, s.Radii, s.Pos = s.Radius*k, s.HalfHeight*k, scale(s.Half), scale(s.Radii), scale(s.Pos)
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i] = scale(p)
	}
	return s
}

// transformed returns s rotated about the origin by q and then translated.
func (s testShape) transformed(q [4]float64, shift Vec3) testShape {
	s.Pos, s.Quat = toArray(rotate(q, fromArray(s.Pos)).Add(shift)), compose(q, s.Quat)
	return s
}

var identityRotation = [4]float64{3: 1}

// referenceOverlap returns how far b must move along the unit vector n to clear
// a.
func referenceOverlap(a, b *testShape, n Vec3) float64 {
	return a.extent(n) + b.extent(n.Neg()) - fromArray(b.Pos).Sub(fromArray(a.Pos)).Dot(n)
}

// allowedError returns the error that the reference cases allow. Their formula
// gives zero for a point, so the pair's size is at least a millionth of the sum
// of the radii.
func allowedError(a, b *testShape) float64 {
	ra, rb := a.boundingRadius(), b.boundingRadius()
	tol := 1e-6 * max(2*math.Sqrt(ra*rb), 1e-6*(ra+rb))
	if a.isPoint() || b.isPoint() {
		tol = max(tol, 1e-8*(ra+rb))
	}
	if a.isCurved() || b.isCurved() {
		tol *= 100
	}
	return tol + 1e-13*fromArray(b.Pos).Sub(fromArray(a.Pos)).Len()
}

func (s *testShape) isPoint() bool {
	return s.boundingRadius() == 0 || len(s.Points) > 0 && !slices.ContainsFunc(s.Points, func(p [3]float64) bool { return p != s.Points[0] })
}

func randomDirection(rng *rand.Rand) Vec3 {
	return normalize(vec(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()))
}

// estimateMinOverlap samples directions, refines the best few and any hints, and
// returns the minimum overlap found, an upper bound on the true minimum.
func estimateMinOverlap(a, b *testShape, rng *rand.Rand, hints ...Vec3) float64 {
	type sample struct {
		n       Vec3
		overlap float64
	}
	at := func(n Vec3) sample { return sample{n, referenceOverlap(a, b, n)} }
	var samples []sample
	for range 100 {
		samples = append(samples, at(randomDirection(rng)))
	}
	axes := []Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	for _, u := range axes {
		for _, v := range axes {
			u, v := rotate(a.Quat, u), rotate(b.Quat, v)
			for _, n := range []Vec3{u, v, normalize(u.Cross(v))} {
				samples = append(samples, at(n), at(n.Neg()))
			}
		}
	}
	slices.SortFunc(samples, func(x, y sample) int { return cmp.Compare(x.overlap, y.overlap) })
	starts := []sample{samples[0], samples[7], samples[20]}
	for _, n := range hints {
		starts = append(starts, at(n))
	}
	minValue := math.Inf(1)
	for _, best := range starts {
		for step, attempts := 0.3, 0; step > 1e-9 && attempts < 400; attempts++ {
			if next := at(normalize(best.n.AddScaled(randomDirection(rng), step))); next.overlap < best.overlap {
				best, step = next, step*1.5
			} else {
				step *= 0.88
			}
		}
		minValue = min(minValue, best.overlap)
	}
	return minValue
}
