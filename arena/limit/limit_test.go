package limit_test

import (
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/arena/limit"
)

func ExampleCounter() {
	tracks := limit.Counter{Key: "engine.tracks", Unit: "tracks", Capacity: 2}
	tracks.SetUsed(2)
	err := tracks.Refuse()
	tracks.SetUsed(1)
	fmt.Println(err)
	fmt.Println(errors.Is(err, limit.ErrReached), tracks.Used, tracks.HighWater, tracks.Refusals)
	// Output:
	// the limit of 2 tracks is reached; raise engine.tracks in akgl.yaml and run go generate
	// true 1 2 1
}
