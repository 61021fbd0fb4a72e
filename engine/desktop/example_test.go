package desktop_test

import (
	"log"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func ExampleRun() {
	err := desktop.Run(engine.Config{
		World: testgame.NewWorld(), // what akglgen wrote
		Draw: func(g *engine.Game, d *draw.List) {
			d.FillCircle(g.Input.CursorWorld(), 20, geom.RGB(0xffd866))
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}
