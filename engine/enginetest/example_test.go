package enginetest_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

// The body of a game's test. Its World and actions are what akglgen wrote.
func Example() {
	var t *testing.T // the test's own

	play := enginetest.Start(t, testgame.Config(testgame.NewWorld()))
	play.Frames(600, func(frame int) {
		play.Devices.SetAction(0, testgame.ActionFire, frame%60 < 10)
	})
	play.CheckHash("testdata/firing.hash")
}
