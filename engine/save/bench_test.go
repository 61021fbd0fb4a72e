package save_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
)

// BenchmarkActors times a snapshot, a hash and a save of 10,000 owned actors.
func BenchmarkActors(b *testing.B) {
	const yaml = "engine: {actors: 10_000}\ntypes: {Enemy: {capacity: 10_000, actor: true, fields: {health: int32}}}"
	w, snapshot := newWorld(b, yaml), newWorld(b, yaml)
	var sprites [7]pool.Handle
	for i := range sprites {
		sprites[i] = w.spawn("Sprite", fmt.Sprint(i)).Handle
	}
	for i := range 10_000 {
		actor := w.spawn("Enemy").actor()
		*field[float32](actor, "pos"), *field[pool.Handle](actor, "sprite") = float32(i), sprites[i*i%len(sprites)]
	}
	for name, run := range map[string]func(){
		"CopyFrom": func() { _ = snapshot.CopyFrom(w.World) },
		"Hash":     func() { w.Hash() },
		"Save":     func() { _ = w.Save(io.Discard) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
