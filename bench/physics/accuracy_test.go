package main

import (
	"math"
	"testing"
)

func TestMeasurePenetration(t *testing.T) {
	specs := []bodySpec{
		{x: 0, width: 10, height: 10, isCircle: 1}, {x: 8, width: 10, height: 10, isCircle: 1}, // depth 2
		{x: 100, width: 10, height: 10}, {x: 103, y: 9, width: 10, height: 10}, // depth 1
		{x: 200, width: 10, height: 10}, {x: 208, y: 9, width: 16, height: 16, isCircle: 1}, // depth 3, at a vertex
		{x: 300, width: 10, height: 10}, {x: 311, width: 10, height: 10}, // separated
		{x: 400, width: 10, height: 10, isStatic: 1}, {x: 400, width: 10, height: 10, isStatic: 1},
	}
	actual, expected := measurePenetration(specs), penetration{mean: 2, worst: 3}
	if math.Abs(actual.mean-expected.mean) > 1e-9 || math.Abs(actual.worst-expected.worst) > 1e-9 {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}
