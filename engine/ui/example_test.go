package ui_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/ui"
)

func Example() {
	const commandResume = 1
	g, err := engine.New(engine.Config{
		World: testgame.NewWorld(),
		Update: func(g *engine.Game) error {
			for _, command := range g.Input.Commands() {
				g.Paused = g.Paused && command.Kind != commandResume
			}
			return nil
		},
		UI: ui.New(func(g *engine.Game, u *ui.Context) {
			if g.Paused {
				u.Dialog("pause", "Paused", func() {
					if u.Button("Resume") {
						u.Send(input.Command{Kind: commandResume})
					}
				})
			}
		}),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()

	g.Paused = true
	g.Devices.Tap(input.PadA)
	err = g.Advance(g.TickDuration())
	fmt.Println(g.Paused, g.Input.ButtonPressed(input.PadA), err)
	// Output: false false <nil>
}
