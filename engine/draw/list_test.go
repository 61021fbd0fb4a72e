package draw_test

import (
	"errors"
	"image"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const scaleShader = "uniform float amount; vec4 shade(vec2 uv) { return source(uv) * amount; }"

func TestQuadIs40Bytes(t *testing.T) {
	if size := unsafe.Sizeof(draw.Quad{}); size != 40 {
		t.Errorf("a Quad has %d bytes", size)
	}
}

// Whatever the mix of layers, textures, clips and uniforms, quads come out
// stably sorted by layer, each with the settings it was drawn with.
func TestOrderAndSettings(t *testing.T) {
	type drawn struct {
		index, layer, clip, width int
		amount                    float32
	}
	d := newRecorder(draw.Config{Quads: 256})
	images := []draw.Image{{}, must(d.store.NewTarget(1, 1)), must(d.store.NewTarget(2, 1))}
	shader := must(d.store.NewShader("plain", []byte(scaleShader)))
	amount := must(shader.Uniform("amount"))
	rapid.Check(t, func(t *rapid.T) {
		var expected, actual []drawn
		d.frame(func() {
			d.SetShader(shader)
			d.SetUniform(amount, 0)
			start, next := d.State(), drawn{clip: 320}
			for _, step := range rapid.SliceOfN(rapid.IntRange(0, 14), 0, 200).Draw(t, "steps") {
				switch value := step % 3; step / 3 {
				case 0:
					next.layer = value * 100
					d.SetLayer(next.layer)
				case 1:
					next.clip, next.layer = 320-value, 0
					d.Restore(start)
					d.Clip(geom.R(0, 0, float32(next.clip), 200))
				case 2:
					next.amount = float32(value)
					d.SetUniform(amount, next.amount)
				default:
					next.index, next.width = len(expected), value
					expected = append(expected, next)
					if box := geom.R(float32(next.index), 0, 1, 1); value == 0 {
						d.FillRect(box, white)
					} else {
						d.Stretch(images[value], box, white)
					}
				}
			}
		})
		for _, b := range d.batches {
			if b.First != len(actual) {
				t.Fatalf("a batch starts at %d, expected %d", b.First, len(actual))
			}
			for _, q := range b.Quads {
				if q.Texture != 0 && q.Texture != b.Texture || q.Texture == 0 && !b.Shapes {
					t.Fatalf("%+v is in the wrong batch", q)
				}
				actual = append(actual, drawn{int(q.A.X), int(q.Layer), b.Clip.Dx(), int(q.Source[2]), b.Uniforms[0]})
			}
		}
		slices.SortStableFunc(expected, func(a, b drawn) int { return a.layer - b.layer })
		if !slices.Equal(actual, expected) {
			t.Fatalf("drew %v, expected %v", actual, expected)
		}
	})
}

func TestImagesShapesBlendsAndLayersShareOneCall(t *testing.T) {
	d := newRecorder(draw.Config{Batches: 1})
	a, b := newBlankImage(d.store, 8, 8), newBlankImage(d.store, 300, 20)
	d.frame(func() {
		for i := range 100 {
			d.SetLayer(i % 7)
			d.Image(a, geom.Vec2{})
			d.FillCircle(geom.Vec2{}, 3, white)
			d.Sprite(b, draw.Sprite{Blend: draw.Additive})
		}
	})
	if actual, expected := d.Stats(), (draw.Stats{Quads: 300, DrawCalls: 1}); actual != expected {
		t.Errorf("stats are %+v, expected %+v", actual, expected)
	}
}

func TestFullListIsCounted(t *testing.T) {
	d := newRecorder(draw.Config{Quads: 10, Batches: 3})
	quads, batches := d.Limits()[0], d.Limits()[1]
	actual := d.frame(func() {
		for range 14 {
			d.FillRect(geom.R(0, 0, 1, 1), white)
		}
	})
	if len(actual) != 10 || quads.Key != "engine.quads" || quads.Refusals != 4 || quads.HighWater != 10 {
		t.Errorf("drew %d quads, and the counter is %+v", len(actual), quads)
	}
	actual = d.frame(func() {
		for i := range 5 {
			d.Clip(geom.R(0, 0, float32(100-i), 100))
			d.FillRect(geom.R(0, 0, 1, 1), white)
		}
	})
	if len(actual) != 3 || quads.Used != 3 || batches.Key != "engine.batches" || batches.Refusals != 2 || batches.HighWater != 3 {
		t.Errorf("drew %d quads, and the counters are %+v and %+v", len(actual), quads, batches)
	}
}

func TestZeroOptionsDifferFromZeroValues(t *testing.T) {
	d := newRecorder(draw.Config{})
	img := newBlankImage(d.store, 8, 4)
	q := d.frame(func() {
		d.Sprite(img, draw.Sprite{})
		d.Sprite(img, draw.Sprite{Tint: draw.TintBy(geom.RGB(0).Fade(0)), Scale: draw.ScaleBy(0, 0)})
	})
	if q[0].Color != white || q[0].B != geom.V(8, 0) || q[0].C != geom.V(0, 4) {
		t.Errorf("an empty Sprite gives %+v", q[0])
	}
	if q[1].Color != (geom.Color{}) || q[1].B != q[1].A || q[1].C != q[1].A {
		t.Errorf("a sprite faded and shrunk to nothing gives %+v", q[1])
	}
}

func TestDrawToRestoresFrameState(t *testing.T) {
	d := newRecorder(draw.Config{})
	outer, inner := must(d.store.NewTarget(40, 30)), must(d.store.NewTarget(4, 3))
	drawMarker := func(x float32) { d.FillRect(geom.R(x, 0, 1, 1), white) }
	var order []float32
	for _, q := range d.frame(func() {
		d.SetLayer(9)
		drawMarker(4)
		d.DrawTo(outer, func() {
			drawMarker(2)
			d.DrawTo(inner, func() {
				drawMarker(99)
				d.Clear(white)
				drawMarker(1)
			})
			drawMarker(3)
			assertNear(t, "the target's size", d.Size(), geom.V(40, 30))
		})
		drawMarker(5)
	}) {
		order = append(order, q.A.X)
	}
	if !slices.Equal(order, []float32{1, 2, 3, 4, 5}) || d.Layer() != 9 {
		t.Errorf("drew in the order %v, ending on layer %d", order, d.Layer())
	}
	for _, img := range []draw.Image{{}, newBlankImage(d.store, 4, 4), outer.Sub(image.Rect(0, 0, 5, 5))} {
		d.DrawTo(img, func() { t.Error("drawContents ran") })
		if err := d.TakeMistake(); !errors.Is(err, draw.ErrNotTarget) {
			t.Errorf("drawing to %v gives %v", img, err)
		}
	}
}

func TestVisibleFollowsViewParallaxAndClip(t *testing.T) {
	d := newRecorder(draw.Config{})
	d.Begin(draw.Frame{
		Viewport: draw.NewViewport(image.Pt(700, 400), image.Pt(320, 200), draw.Fit),
		View:     draw.View{Center: geom.V(1000, 500), Zoom: 2},
	})
	assertVisible := func(description string, expected geom.Rect, scale float32) {
		t.Helper()
		if d.Visible() != expected || d.PixelScale() != scale {
			t.Errorf("%s: sees %v at scale %v, expected %v at %v", description, d.Visible(), d.PixelScale(), expected, scale)
		}
	}
	assertVisible("world", geom.R(920, 450, 160, 100), 4)
	assertNear(t, "a snapped point", d.Snap(geom.V(1000.1, 500.2)), geom.V(1000, 500.25))
	d.Parallax(geom.V(0.5, 0), geom.V(200, 100))
	assertVisible("parallax", geom.R(520, 50, 160, 100), 4)
	d.HUD()
	assertVisible("screen", geom.R(0, 0, 320, 200), 2)
	d.Clip(geom.R(160, -50, 900, 150))
	d.World()
	assertVisible("clipped", geom.R(1000, 450, 80, 50), 4)
}

func TestGridTakesOneQuadPerTexture(t *testing.T) {
	d := newRecorder(draw.Config{})
	tiles := must(d.store.NewTileset(2, 16, 16))
	grid := must(d.store.NewGrid(tiles, 5000, 30))
	shared, standalone := newBlankImage(d.store, 16, 16), must(d.store.NewTarget(16, 16))
	drawContents := func() { d.Grid(grid, geom.V(-1608, 0), white) }
	tiles.Set(0, shared)
	tiles.Set(1, standalone)
	if q := d.frame(drawContents); len(q) != 2 || q[0].Source != [4]uint16{100, 0, 121, 13} {
		t.Errorf("tiles in two textures give %+v", q)
	}
	tiles.Set(1, shared)
	if q := d.frame(drawContents); len(q) != 1 {
		t.Errorf("tiles in one texture give %d quads", len(q))
	}
	if tiles.Set(2, shared) || tiles.Set(0, newBlankImage(d.store, 8, 16)) || grid.Set(5000, 0, 0) || grid.Set(0, 0, draw.CellOf(2, 0)) {
		t.Error("a tile or a cell that does not fit was accepted")
	}
}

func TestOverflowingFramesDoNotAllocate(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	d := draw.NewList(store, draw.Config{Quads: 100, Batches: 8})
	img, frame := newBlankImage(store, 8, 8), newIdentityFrame()
	alloctest.None(t, func() {
		d.Begin(frame)
		for i := range 200 {
			d.SetLayer(-i % 5)
			d.Sprite(img, draw.Sprite{Angle: 1})
			d.FillPolygon([]geom.Vec2{{}, {X: 4}, {X: 1, Y: 1}, {Y: 4}}, white)
		}
		d.End()
		d.Begin(frame)
		for i := range 20 {
			d.SetView(draw.View{Zoom: float32(i)})
			d.Image(img, geom.Vec2{})
		}
		d.End()
	})
	for _, c := range d.Limits() {
		if c.Refusals == 0 {
			t.Errorf("%s was never reached", c.Key)
		}
	}
}
