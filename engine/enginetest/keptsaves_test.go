package enginetest

import (
	"os"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/patchedgame"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

func TestKeptSavesCoverTheLoadedSprites(t *testing.T) {
	t.Chdir(t.TempDir())
	const path = keptSavesDirectory + "/1.0.0-start.save"
	shipped := Start(t, testgame.Config(testgame.NewWorld()))
	shipped.KeepSave("start")
	if _, err := os.Stat(path); err == nil {
		t.Fatal("a save was kept for a version that is not locked")
	}
	if err := os.WriteFile("akgl.lock", []byte("release \"Engine tests\" akgl.engine.tests 0.9.0 1.0.0\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	shipped.KeepSave("start")
	shipped.Frames(5, nil)
	shipped.KeepSave("start")

	// No actor shows "spin", so only the list of names can miss it.
	config := testgame.Config(testgame.NewWorld())
	config.Load = nil
	broken := Start(t, config)
	if err := broken.loadKeptSave(path); err == nil || !strings.Contains(err.Error(), `"spin" is gone`) || broken.Tick() != 0 {
		t.Errorf("at tick %d the error is %v; expected the first save, and an error that names the sprite", broken.Tick(), err)
	}
	gameCount := 0
	LoadKeptSaves(t, func() engine.Config {
		gameCount++
		return patchedgame.Config(patchedgame.NewWorld())
	})
	if gameCount != 1 {
		t.Errorf("started %d games, expected 1", gameCount)
	}
}
