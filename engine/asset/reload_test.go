package asset_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/maptest"
)

// formatExport returns an Aseprite export of 8 by 8 frames in a row, under one tag.
func formatExport(tag string, frameCount int) *fstest.MapFile {
	var frames []string
	for i := range frameCount {
		frames = append(frames, fmt.Sprintf(`{"frame": {"x": %d, "y": 0, "w": 8, "h": 8}, "duration": 250}`, 8*i))
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `{"frames": [%s], "meta": {"image": "hero.png", "frameTags": [{"name": %q, "from": 0, "to": %d}]}}`,
		strings.Join(frames, ","), tag, frameCount-1)}
}

func TestReloadKeepsHandlesOrChangesNothing(t *testing.T) {
	makePNG := func(width int) *fstest.MapFile { return &fstest.MapFile{Data: maptest.PNG(width, 8)} }
	makeShader := func(uniform string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("uniform float " + uniform + ";\nvec4 shade(vec2 uv) { return vec4(1); }")}
	}
	files := fstest.MapFS{"hero.png": makePNG(16), "hero.json": formatExport("run", 2), "grid.png": makePNG(16), "sky.png": makePNG(8), "a.frag": makeShader("time")}
	store, pools := draw.NewStore(&draw.Headless{}), generated.NewWorld(generated.DefaultLimits())
	m := asset.NewManager(files, store, pools)
	load := func(l *asset.Loader) error {
		l.Aseprite("hero", "hero.json")
		l.Sheet("grid", "Grid.png", asset.Grid{Width: 8})
		l.Sprite("all", asset.SpriteSpec{Sheet: "grid", Seconds: []float32{1}})
		l.Sprite("second", asset.SpriteSpec{Sheet: "grid", Frames: []int{1}})
		l.Shader("a.frag")
		return nil
	}
	if err := errors.Join(m.LoadPermanent(load), m.LoadPermanent(func(l *asset.Loader) error { l.Image("sky.png"); return nil })); err != nil {
		t.Fatal(err)
	}
	run, all, usage := m.FindSprite("hero/run"), m.FindSprite("all"), store.Usage()

	for _, step := range []struct {
		name          string
		file          *fstest.MapFile
		expectedError string
		// The durations of the two sprites count their frames.
		runSeconds, allSeconds float32
	}{
		{"grid.png", makePNG(32), "", 0.5, 4},
		{"grid.png", makePNG(8), `the sprite "second" uses frame 1`, 0.5, 4},
		{"hero.json", formatExport("run", 3), "hero.json", 0.5, 4},
		{"hero.png", makePNG(24), "", 0.75, 4},
		{"hero.json", formatExport("walk", 3), asset.ErrNotReloadable.Error(), 0.75, 4},
		{"hero.json", formatExport("run", 1), "", 0.25, 4},
		{"sky.png", makePNG(8), "", 0.25, 4},
		{"sky.png", makePNG(16), asset.ErrNotReloadable.Error(), 0.25, 4},
		{"a.frag", makeShader("time"), "", 0.25, 4},
		{"a.frag", makeShader("speed"), asset.ErrNotReloadable.Error(), 0.25, 4},
	} {
		files[step.name] = step.file
		found, err := m.Reload(step.name)
		if !found || (err == nil) != (step.expectedError == "") || err != nil && !strings.Contains(err.Error(), step.expectedError) {
			t.Errorf("%s: found %v, error %v; expected the error %q", step.name, found, err, step.expectedError)
		}
		if actualRun, actualAll := pools.Sprite.Get(run).Duration, pools.Sprite.Get(all).Duration; actualRun != step.runSeconds || actualAll != step.allSeconds {
			t.Errorf("%s: the durations are %v and %v, expected %v and %v", step.name, actualRun, actualAll, step.runSeconds, step.allSeconds)
		}
		if !m.GetFrameAtStep(run, 0).Image.Valid() || !m.GetFrameAtStep(all, 0).Image.Valid() || store.Usage() != usage {
			t.Errorf("%s: a frame's image was freed, or the usage %+v is not %+v", step.name, store.Usage(), usage)
		}
	}
	if found, _ := m.Reload("other.png"); found {
		t.Error("Reload found a file that was never loaded")
	}
	if err := m.LoadPermanent(load); err != nil {
		t.Errorf("requesting the reloaded assets again: %v", err)
	}
	if m.Close(); store.Usage() != (draw.Usage{}) {
		t.Errorf("after Close the usage is %+v, expected none", store.Usage())
	}
}
