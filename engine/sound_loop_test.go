package engine_test

import (
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

func TestLevelChangeEndsLoops(t *testing.T) {
	// One 8-bit sample of 1/16, so the output is 1/16 for each copy of the loop.
	wav := &fstest.MapFile{Data: []byte("RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x80\xbb\x00\x00\x01\x00\x08\x00data\x01\x00\x00\x00\x88\x00")}
	g := enginetest.Start(t, engine.Config{
		World: testgame.NewWorld(), Assets: fstest.MapFS{"wind.wav": wav, "hum.wav": wav},
		Load: func(_ *engine.Game, l *engine.Loader) error {
			l.Sound("hum.wav")
			return nil
		},
		LoadLevel: func(_ *engine.Game, l *engine.Loader, level *engine.Level) error {
			if level.Name != "title" {
				l.Sound("wind.wav")
			}
			if level.Name == "broken" {
				l.Sound("missing.wav")
			}
			return nil
		},
		EnterLevel: func(g *engine.Game) error {
			if g.Level.Name == "cave" {
				g.Audio.SetLoop(g.Play("wind.wav"), true)
			}
			return nil
		},
	})
	g.Audio.SetLoop(g.Play("hum.wav"), true)
	output := make([]float32, 2000)
	for i, step := range []struct {
		level         engine.Asset
		expectedCount float32 // of loops, including the permanent one
	}{{"cave", 2}, {"title", 1}, {"cave", 2}, {"cave", 2}, {"broken", 2}, {"tunnel", 2}, {"cave", 2}, {"title", 1}} {
		if err := g.ChangeLevel(step.level); (err != nil) != (step.level == "broken") {
			t.Fatalf("%s: %v", step.level, err)
		}
		g.Frames(1, nil)
		if g.Audio.Mix(output); 16*output[1999] != step.expectedCount {
			t.Errorf("step %d, %s: %v loops play, expected %v", i, step.level, 16*output[1999], step.expectedCount)
		}
	}
}
