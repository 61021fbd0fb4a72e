package main

import (
	"testing"

	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestPanAndZoom(t *testing.T) {
	files := maptest.FS("m", maptest.TMX(`width="320" height="4"`, tilesets, maptest.Layer("", "1")))
	g := enginetest.Start(t, makeConfig(files, must(tiled.Load(files, "m"))))
	check := func(what string, script func(frame int), center geom.Vec2, zoom float32) {
		t.Helper()
		if g.Frames(3, script); g.Camera.Center.Sub(center).Len() > 0.01 || g.Camera.Zoom != zoom {
			t.Errorf("after %s the camera is at %v, zoom %v; expected %v, %v", what, g.Camera.Center, g.Camera.Zoom, center, zoom)
		}
	}
	first := func(do func()) func(int) {
		return func(frame int) {
			if frame == 0 {
				do()
			}
		}
	}
	check("starting", nil, geom.V(1280, 16), 0.5)
	check("dragging", func(frame int) {
		g.Devices.MoveCursor(geom.V(640+60*float32(min(frame, 1)), 360))
		g.Devices.SetButton(input.MouseLeft, frame < 2)
	}, geom.V(1160, 16), 0.5)
	check("the wheel", first(func() { g.Devices.Scroll(geom.V(0, 1)) }), geom.V(1180, 16), 0.6)
	check("1", first(func() { g.Devices.Tap(input.Key1) }), geom.V(1180, 16), 1)
	check("down", first(func() { g.Devices.Tap(input.KeyDown) }), geom.V(1180, 31), 1)
	check("F", first(func() { g.Devices.Tap(input.KeyF) }), geom.V(1280, 16), 0.5)
}
