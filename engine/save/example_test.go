package save_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/generated"
)

// A game's generated World calls New itself. This does so for the engine's pools.
func Example() {
	w := generated.NewWorld(generated.DefaultLimits())
	saves := save.New(save.Game{Name: "Cave Run", Version: "1.0.0", URI: "com.example.caverun"}, w.Pools())
	hero, actor, _ := w.Actor.SpawnNamed("hero")
	actor.Pos.X = 48

	var file bytes.Buffer
	saves.SetLabel("The first cave")
	if err := saves.Save(&file); err != nil {
		log.Fatal(err)
	}
	header, _ := save.ReadHeader(bytes.NewReader(file.Bytes()))
	fmt.Println(header.Label)

	w.Actor.Release(hero)
	if err := saves.Load(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Actor.Get(hero).Pos.X)
	// Output:
	// The first cave
	// 48
}
