package main

import (
	"fmt"
	"image"
	"io/fs"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/xvfb"
)

func TestMain(m *testing.M) {
	stop, err := xvfb.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// openGLStore returns a store on the real renderer, for this goroutine only.
func openGLStore(t *testing.T) *draw.Store {
	store, closeStore, err := openStore()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(closeStore)
	return store
}

// readPublicMaps returns the public maps and the rows of their table.
func readPublicMaps(t *testing.T) (fs.FS, [][]string) {
	files := os.DirFS("../../../shared/tiled")
	table, err := fs.ReadFile(files, "maps.tsv")
	if err != nil {
		t.Skip("the public maps are not beside the repository")
	}
	var rows [][]string
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return files, rows
}

// getMismatchFraction returns the fraction of the pixels drawn in either image
// that differ by more than 3 of 255 in a premultiplied channel.
func getMismatchFraction(a, b *image.RGBA) float64 {
	drawnCount, mismatchCount := 0, 0
	for i := 0; i < len(a.Pix); i += 4 {
		p, q := a.Pix[i:i+4], b.Pix[i:i+4]
		if p[3] == 0 && q[3] == 0 {
			continue
		}
		drawnCount++
		for c := range 4 {
			if max(p[c], q[c])-min(p[c], q[c]) > 3 {
				mismatchCount++
				break
			}
		}
	}
	return float64(mismatchCount) / float64(max(drawnCount, 1))
}

func TestPublicMapsMatchTiled(t *testing.T) {
	files, rows := readPublicMaps(t)
	store := openGLStore(t)
	for _, row := range rows {
		c := crop{new(image.Point), new(image.Point)}
		must(fmt.Sscan(strings.Join(slices.Concat(row[2:4], row[5:7]), " "), &c.size.X, &c.size.Y, &c.origin.X, &c.origin.Y))
		actual := must(renderMap(files, must(tiled.Load(files, row[0])), store, c))
		allowed := 0.005
		if slices.Contains(strings.Split(row[4], ","), "tint") {
			allowed = 0.015
		}
		fraction := getMismatchFraction(actual, must(assetfs.ReadImage(files, row[1])))
		if t.Logf("%.3f%% %s", 100*fraction, row[0]); fraction > allowed {
			t.Errorf("%s: %.3f%% of its pixels are wrong", row[0], 100*fraction)
		}
	}
	if usage := store.Usage(); usage != (draw.Usage{}) {
		t.Errorf("the maps left %+v behind", usage)
	}
}

func TestPublicMapsWithNoReferenceImageLoad(t *testing.T) {
	files, _ := readPublicMaps(t)
	for _, name := range []string{
		"rs-tiled/tiled_class_property.tmx", "rs-tiled/tiled_object_property.tmx",
		"rs-tiled/tiled_object_nested_list_property.tmx", "tiled-examples/forest/forest.tmx",
	} {
		if _, err := tilemap.Load(files, name, draw.NewStore(&draw.Headless{}), tilemap.Config{}); err != nil {
			t.Error(err)
		}
	}
}
