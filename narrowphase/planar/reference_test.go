package planar_test

import (
	"compress/gzip"
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

type referenceShape struct {
	Shape      string
	Radius     float32
	HalfHeight float32 `json:"half_height"`
	Half, Pos  [2]float32
	Points     [][2]float32
	Angle      float32
}

type referenceCase struct {
	Name        string
	A, B        referenceShape
	Signed, Tol float64
	Normal      *[2]float64
}

func (s referenceShape) body(t *testing.T) planar.Body {
	var shape planar.Shape
	switch s.Shape {
	case "circle":
		shape = planar.Circle(s.Radius)
	case "box":
		shape = planar.Box(geom.V(s.Half[0], s.Half[1]))
	case "capsule":
		shape = planar.Capsule(s.Radius, s.HalfHeight)
	default:
		var points []planar.Vec2
		for _, p := range s.Points {
			points = append(points, geom.V(p[0], p[1]))
		}
		var err error
		if shape, err = planar.Polygon(points); err != nil {
			t.Fatal(err)
		}
	}
	return shape.At(geom.V(s.Pos[0], s.Pos[1]), s.Angle)
}

func TestReferenceCases(t *testing.T) {
	file, err := os.Open("testdata/cases2d.jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for d := json.NewDecoder(lines); d.More(); count++ {
		var c referenceCase
		if err := d.Decode(&c); err != nil {
			t.Fatal(err)
		}
		a, b := c.A.body(t), c.B.body(t)
		actual := planar.Contact(&a, &b)
		if !(math.Abs(float64(actual.Distance)-c.Signed) <= c.Tol) {
			t.Errorf("%s: distance %v, expected %v", c.Name, actual.Distance, c.Signed)
		}
		if n := c.Normal; n != nil && !(n[0]*float64(actual.Normal.X)+n[1]*float64(actual.Normal.Y) >= math.Cos(0.05)) {
			t.Errorf("%s: normal %v, expected %v", c.Name, actual.Normal, *n)
		}
		if math.Abs(c.Signed) > c.Tol && planar.Overlap(&a, &b) != (c.Signed < 0) {
			t.Errorf("%s: Overlap is wrong at distance %v", c.Name, c.Signed)
		}
	}
	if count != 1498 {
		t.Errorf("read %d cases, expected 1498", count)
	}
}
