package draw_test

import (
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestAtlasNeverOverlapsAndEmpties(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 1100, 1100))
	d := newRecorder(draw.Config{Quads: 512})
	rapid.Check(t, func(t *rapid.T) {
		var live []draw.Image
		side := rapid.OneOf(rapid.IntRange(1, 40), rapid.IntRange(400, 1100))
		for range rapid.IntRange(1, 150).Draw(t, "steps") {
			live = append(live, must(d.store.NewImage(pixels.SubImage(image.Rect(0, 0, side.Draw(t, "w"), side.Draw(t, "h"))))))
			if i := rapid.IntRange(0, 2*len(live)).Draw(t, "free"); i < len(live) {
				live[i].Free()
			}
		}
		quads := d.frame(func() {
			for _, img := range live {
				d.Image(img, geom.Vec2{})
			}
		})
		if len(quads) != d.store.Usage().Images {
			t.Fatalf("drew %d images, but %d are live", len(quads), d.store.Usage().Images)
		}
		area := func(q draw.Quad) image.Rectangle {
			return image.Rect(int(q.Source[0]), int(q.Source[1]), int(q.Source[2]), int(q.Source[3]))
		}
		for i, a := range quads {
			for _, b := range quads[:i] {
				if a.Texture == b.Texture && area(a).Overlaps(area(b)) || !area(a).In(image.Rect(0, 0, 2048, 2048)) {
					t.Fatalf("%v overlaps %v, or leaves its page", area(a), area(b))
				}
			}
		}
		for _, img := range live {
			img.Free()
		}
		if usage := d.store.Usage(); usage != (draw.Usage{}) {
			t.Fatalf("%+v is left", usage)
		}
	})
}

// Each level loads before the last is freed, and leaves a small image behind
// for a while, so that no page is ever simply empty.
func TestLevelChangesReuseTheAtlas(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	pixels := image.NewRGBA(image.Rect(0, 0, 300, 300))
	var level []draw.Image
	var longLivedImages [50]draw.Image
	for n := range 1000 {
		old := level
		level = nil
		for i := range 20 {
			level = append(level, must(store.NewImage(pixels.SubImage(image.Rect(0, 0, 1+(n*31+i*57)%300, 1+(n*17+i*91)%300)))))
		}
		longLivedImages[n%50].Free()
		longLivedImages[n%50] = newBlankImage(store, 10, 10)
		for _, img := range old {
			img.Free()
		}
		if usage := store.Usage(); usage.Textures > 3 {
			t.Fatalf("level %d holds %+v", n, usage)
		}
	}
}

func TestSubImages(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	newBlankImage(store, 5, 20)
	img := newBlankImage(store, 30, 20)
	part := img.Sub(image.Rect(10, 5, 99, 15)).Sub(image.Rect(-3, 2, 4, 99))
	if part.Size() != geom.V(4, 8) || img.Sub(image.Rect(30, 0, 40, 5)).Valid() {
		t.Errorf("sub-images are not confined to their parent: %v", part.Size())
	}
	img.Free()
	if _, err := part.Read(); part.Valid() || err == nil {
		t.Error("a sub-image outlives its image")
	}
}

func TestInvalidSizes(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	for _, src := range []image.Image{image.NewRGBA(image.Rect(0, 0, 0, 5)), image.NewAlpha(image.Rect(0, 0, 16385, 1)), image.White} {
		if _, err := store.NewImage(src); err == nil || !strings.Contains(err.Error(), "from 1 to 16384") {
			t.Errorf("an image of %v gives %v", src.Bounds(), err)
		}
	}
	if _, err := store.NewTileset(draw.MaxTiles+1, 8, 8); err == nil {
		t.Error("too many tiles were accepted")
	}
	if usage := store.Usage(); usage != (draw.Usage{}) {
		t.Errorf("%+v is left", usage)
	}
}
