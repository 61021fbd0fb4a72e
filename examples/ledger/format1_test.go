package main

import (
	"testing"

	"github.com/akgl-go/akgl/internal/savetest"
)

// akgl 0.1.0 wrote this save. Never regenerate it.
func TestFormat1SaveLoadsWhole(t *testing.T) {
	const path = "testdata/format1/1.1.0.save"
	savetest.AssertLoadsWhole(t, NewWorld(), path)
	if actual, expected := runLedger(t, path), "ann paid bob 12.50 for lunch\nbob paid cat 3.05 for tea\n"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}
