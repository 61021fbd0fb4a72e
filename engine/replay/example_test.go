package replay_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/replay"
)

// Two ticks are recorded, and the second turns out differently when played.
func Example() {
	dir, err := os.MkdirTemp("", "replay")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "run.replay")

	recorder, err := replay.Create(path, replay.Header{URI: "com.example.caverun"})
	if err != nil {
		log.Fatal(err)
	}
	var in input.State
	for _, hash := range []uint64{100, 101} {
		recorder.Add(&in, false, hash)
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	player, err := replay.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	defer player.Close()
	for _, hash := range []uint64{100, 999} {
		if _, err := player.Next(&in); err != nil {
			log.Fatal(err)
		}
		fmt.Println("diverged:", errors.Is(player.Check(hash, false), replay.ErrDiverged))
	}
	// Output:
	// diverged: false
	// diverged: true
}
