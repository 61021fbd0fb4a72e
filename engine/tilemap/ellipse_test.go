package tilemap_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// loadSolidEllipse loads a map with one solid ellipse object at (10, 0), and
// returns a point containment test for the map's terrain.
func loadSolidEllipse(t *testing.T, size geom.Vec2) (contains func(geom.Vec2) bool) {
	t.Helper()
	document := maptest.TMX("", "<objectgroup>"+maptest.Properties("solid=true")+
		fmt.Sprintf(`<object x="10" width="%v" height="%v"><ellipse/></object></objectgroup>`, size.X, size.Y))
	m, err := tilemap.Load(maptest.FS("m", document), "m", draw.NewStore(&draw.Headless{}), tilemap.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return func(point geom.Vec2) (inside bool) {
		m.Terrain().Solids(geom.Span(point, point), math.MaxUint32, func(solid *terrain.Solid) {
			body := solid.Shape.At(solid.Pos, 0)
			inside = inside || planar.PointCast(point, &body).Distance < 1e-4
		})
		return inside
	}
}

// The samples are 2 pixels apart. In the outer rows they are 3 pixels from the
// center, where the half width is 8*sqrt(1 - 9/16) = 5.29: the samples at ±5
// are inside, and those at ±7 are outside.
func TestEllipseOf16By8CoversSixSamplesOfItsOuterRows(t *testing.T) {
	contains := loadSolidEllipse(t, geom.V(16, 8))
	expected := []string{
		"..######..",
		".########.",
		".########.",
		"..######..",
	}
	actual := make([]string, len(expected))
	for row := range expected {
		for column := range expected[row] {
			actual[row] += map[bool]string{true: "#", false: "."}[contains(geom.V(float32(9+2*column), float32(1+2*row)))]
		}
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("the solid samples are %q, expected %q", actual, expected)
	}
}

// An inscribed 16-gon lies between the ellipse and the ellipse scaled by cos(π/16).
func TestEllipseCollisionShapeMatchesItsEquation(t *testing.T) {
	for _, size := range []geom.Vec2{{X: 16, Y: 8}, {X: 20, Y: 8}, {X: 8, Y: 16}, {X: 300, Y: 7}} {
		contains, radii := loadSolidEllipse(t, size), size.Scale(0.5)
		for degrees := range 360 {
			for radius, expected := range map[float32]bool{0.5: true, 0.98: true, 1.001: false} {
				point := geom.V(10, 0).Add(radii).Add(geom.Polar(radius, float32(degrees)*math.Pi/180).Mul(radii))
				if actual := contains(point); actual != expected {
					t.Errorf("ellipse %v, %d°, %v of the radius: solid is %v, expected %v", size, degrees, radius, actual, expected)
				}
			}
		}
	}
}
