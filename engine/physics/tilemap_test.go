package physics_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/maptest"
)

func TestPlayOnATiledMap(t *testing.T) {
	const mirrored = "2147483650" // the slope, flipped left to right
	tiles := maptest.Tileset + `<tile id="0">` + maptest.Properties("solid:bool=true") + `</tile>
		<tile id="1"><objectgroup><object><polygon points="0,8 8,0 8,8"/></object></objectgroup></tile>
		<tile id="2">` + maptest.Properties("one_way:bool=true") + `</tile>
		<tile id="3">` + maptest.Properties("sensor:bool=true") + `</tile></tileset>`
	text := maptest.TMX(`width="12" height="5"`, tiles, maptest.Layer("",
		"0,0,0,0,0,0,0,0,0,0,0,1",
		"0,0,0,0,0,0,0,0,0,3,3,1",
		"0,0,0,2,1,"+mirrored+",0,0,0,0,0,1",
		"0,0,2,1,1,1,"+mirrored+",0,4,0,0,1",
		"1,1,1,1,1,1,1,1,1,1,1,1"))
	level, err := tilemap.Load(maptest.FS("m", text), "m", draw.NewStore(&draw.Headless{}), tilemap.Config{})
	if err != nil {
		t.Fatal(err)
	}
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		s := newFixture(t, sideView)
		s.SetTerrain(level.Terrain())
		a := s.spawn(physics.Dynamic(shape(s)), 5, 20)
		s.runSteps(20)
		highest, splashes := a.Pos.Y, 0
		for a.Vel.X = 45; a.Pos.X < 83; {
			for _, e := range s.runSteps(1) {
				if e.Sensor && e.Began && e.Tile == 4 && e.Cell.X == 8 {
					splashes++
				}
			}
			if highest = min(highest, a.Pos.Y); !a.Body.OnFloor || a.Vel != v(45, 0) {
				t.Fatalf("at %v with velocity %v, OnFloor %v", a.Pos, a.Vel, a.Body.OnFloor)
			}
		}
		if assertNear(t, "the top of the hill", highest, 12, 0.001); splashes != 1 {
			t.Errorf("it entered the sensor %d times", splashes)
		}
		a.Vel.Y = -260
		s.runSteps(60)
		assertNear(t, "the distance from the shelf by the wall", a.Pos.Sub(v(84, 4)).Len(), 0, 1.001)
		assertNear(t, "the height on the shelf", a.Pos.Y, 4, 0.001)
		a.Body.DropThrough = true
		alloctest.None(t, func() {
			for range 30 {
				err = s.Step(dt, physics.All)
			}
		})
		if assertNear(t, "the height after dropping", a.Pos.Y, 28, 0.001); err != nil {
			t.Error(err)
		}
	})
}
