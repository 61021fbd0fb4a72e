// These benchmarks time loading through the engine's public API, from files in
// memory and with the headless renderer unless they say otherwise. Each has a
// small size, a typical one, and a large one that is ten times the typical work.
//
//	go test ./loading -run '^$' -bench .
package loading

import (
	"fmt"
	"io"
	"math"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/akgl-go/akgl/engine"
)

//go:generate go -C ../.. tool akglgen -schema bench/loading/akgl.yaml

// runSizes runs f with each of three sizes.
func runSizes[T any](b *testing.B, small, typical, large T, f func(b *testing.B, size T)) {
	for i, size := range []T{small, typical, large} {
		b.Run([]string{"small", "typical", "large"}[i], func(b *testing.B) {
			b.ReportAllocs()
			f(b, size)
		})
	}
}

func requireNoError(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func newConfig(files fstest.MapFS) engine.Config {
	return engine.Config{World: NewWorld(), Assets: files, Environment: []string{}, Log: io.Discard}
}

func startGame(b *testing.B, c engine.Config) *engine.Game {
	g, err := engine.New(c)
	requireNoError(b, err)
	b.Cleanup(func() { requireNoError(b, g.Close()) })
	return g
}

// timeLevel times entering a level from an empty one, and going back.
func timeLevel(b *testing.B, files fstest.MapFS, name engine.Asset, load func(*engine.Loader)) {
	c := newConfig(files)
	c.LoadLevel = func(_ *engine.Game, l *engine.Loader, level *engine.Level) error {
		if level.Name == name {
			load(l)
		}
		return nil
	}
	g := startGame(b, c)
	for b.Loop() {
		requireNoError(b, g.ChangeLevel(name))
		requireNoError(b, g.ChangeLevel("empty"))
	}
}

// timeFiles times loading every file in one way, and freeing them.
func timeFiles[T any](b *testing.B, count int, create func(i int) *fstest.MapFile, load func(*engine.Loader, engine.Asset) T) {
	files, names := fstest.MapFS{}, make([]engine.Asset, count)
	for i := range names {
		names[i] = engine.Asset(fmt.Sprint("file", i))
		files[string(names[i])] = create(i)
	}
	timeLevel(b, files, "level", func(l *engine.Loader) {
		for _, name := range names {
			load(l, name)
		}
	})
}

var smallMap, typicalMap, largeMap = mapSpec{32, 10}, mapSpec{256, 200}, mapSpec{810, 2000}

// A map has three layers, collision shapes, a 512 by 512 tileset and objects
// that spawn: 32 cells a side with 10 objects, 256 with 200, and 810 with 2,000.
func BenchmarkMap(b *testing.B) {
	for _, format := range []struct {
		name  string
		write func(mapSpec) *fstest.MapFile
	}{
		{"csv", func(p mapSpec) *fstest.MapFile { return p.encodeTMX(encodeCSVData) }},
		{"zlib", func(p mapSpec) *fstest.MapFile { return p.encodeTMX(encodeZlibData) }},
		{"json", mapSpec.encodeJSON},
	} {
		b.Run(format.name, func(b *testing.B) {
			runSizes(b, smallMap, typicalMap, largeMap, func(b *testing.B, p mapSpec) {
				timeLevel(b, addTileset(fstest.MapFS{"a.map": format.write(p)}), "a.map", func(*engine.Loader) {})
			})
		})
	}
}

// 10, 500 and 5,000 PNG files of 8 to 64 pixels a side go into atlas pages.
func BenchmarkSmallImages(b *testing.B) {
	runSizes(b, 10, 500, 5000, func(b *testing.B, n int) {
		timeFiles(b, n, func(i int) *fstest.MapFile { return generatePNG(i, 8+i*7%57, 8+i*11%57) }, (*engine.Loader).Image)
	})
}

// One PNG file has 256, 2,048 or 6,476 pixels a side.
func BenchmarkLargeImage(b *testing.B) {
	runSizes(b, 256, 2048, 6476, func(b *testing.B, side int) {
		timeFiles(b, 1, func(int) *fstest.MapFile { return generatePNG(0, side, side) }, (*engine.Loader).Image)
	})
}

// An Aseprite export has 16, 256 or 2,560 frames, and its image.
func BenchmarkAseprite(b *testing.B) {
	runSizes(b, 16, 256, 2560, func(b *testing.B, frames int) {
		files := fstest.MapFS{"hero.json": generateAsepriteJSON(frames, "hero.png"), "hero.png": generatePNG(0, 512, 2*frames)}
		timeLevel(b, files, "level", func(l *engine.Loader) { l.Aseprite("hero", "hero.json") })
	})
}

// 1, 4 and 40 TrueType fonts have about 700 glyphs each.
func BenchmarkFonts(b *testing.B) {
	runSizes(b, 1, 4, 40, func(b *testing.B, n int) {
		timeFiles(b, n, func(int) *fstest.MapFile { return &fstest.MapFile{Data: gobold.TTF} }, (*engine.Loader).Font)
	})
}

func timeSounds(b *testing.B, sound *fstest.MapFile) {
	runSizes(b, 1, 50, 500, func(b *testing.B, n int) {
		timeFiles(b, n, func(int) *fstest.MapFile { return sound }, (*engine.Loader).Sound)
	})
}

// 1, 50 and 500 WAV effects last a second each.
func BenchmarkSounds(b *testing.B) { timeSounds(b, generateWAV(1)) }

// newGameConfig returns a game of two levels that share a tileset. Each has a map, and
// for every 20 of its objects a sheet of 32 frames and a sound of its own.
func newGameConfig(p mapSpec) func() engine.Config {
	files, kinds := addTileset(fstest.MapFS{}), int(math.Ceil(float64(p.objects)/20))
	for _, level := range []string{"a.tmx", "b.tmx"} {
		files[level] = p.encodeTMX(encodeCSVData)
		for i := range kinds {
			name := fmt.Sprint(level, i)
			files[name+".json"], files[name+".png"], files[name+".wav"] = generateAsepriteJSON(32, name+".png"), generatePNG(i, 512, 64), generateWAV(0.5)
		}
	}
	return func() engine.Config {
		c := newConfig(files)
		c.Start = func(g *engine.Game) error { return g.ChangeLevel("a.tmx") }
		c.LoadLevel = func(_ *engine.Game, l *engine.Loader, level *engine.Level) error {
			for i := range kinds {
				name := fmt.Sprint(level.Name, i)
				l.Aseprite(name, engine.Asset(name+".json"))
				l.Sound(engine.Asset(name + ".wav"))
			}
			return nil
		}
		return c
	}
}

// A change from one such level to the other, and its first frame.
func BenchmarkLevelChange(b *testing.B) {
	runSizes(b, smallMap, typicalMap, largeMap, func(b *testing.B, p mapSpec) {
		g, other := startGame(b, newGameConfig(p)()), map[engine.Asset]engine.Asset{"a.tmx": "b.tmx", "b.tmx": "a.tmx"}
		for b.Loop() {
			requireNoError(b, g.ChangeLevel(other[g.Level.Name]))
			requireNoError(b, g.Advance(g.TickDuration()))
		}
	})
}

// timeStart times making the world, opening the game, and its first frame.
func timeStart(b *testing.B, open func(engine.Config) (*engine.Game, error)) {
	runSizes(b, smallMap, typicalMap, largeMap, func(b *testing.B, p mapSpec) {
		configure := newGameConfig(p)
		for b.Loop() {
			g, err := open(configure())
			requireNoError(b, err)
			requireNoError(b, g.Advance(g.TickDuration()))
			b.StopTimer()
			requireNoError(b, g.Close())
			b.StartTimer()
		}
	})
}

func BenchmarkStartHeadless(b *testing.B) { timeStart(b, engine.New) }

// One lookup by name, among 10, 500 and 5,000 sprites or images.
func BenchmarkName(b *testing.B) {
	timeNames := func(find func(g *engine.Game, name string) bool) func(*testing.B) {
		return func(b *testing.B) {
			runSizes(b, 10, 500, 5000, func(b *testing.B, n int) {
				files, names, dot := fstest.MapFS{}, make([]string, n), generatePNG(0, 1, 1)
				c := newConfig(files)
				c.Load = func(_ *engine.Game, l *engine.Loader) error {
					files["dot.png"] = dot
					l.Sheet("dot", "dot.png", engine.Grid{})
					for i := range names {
						names[i] = fmt.Sprintf("characters/enemy%d/walk", i)
						files[names[i]] = dot
						l.Image(engine.Asset(names[i]))
						l.Sprite(names[i], engine.SpriteSpec{Sheet: "dot"})
					}
					return nil
				}
				g := startGame(b, c)
				for i := 0; b.Loop(); i++ {
					if !find(g, names[i*7%n]) {
						b.Fatal("the name lookup failed")
					}
				}
			})
		}
	}
	b.Run("sprite", timeNames(func(g *engine.Game, name string) bool { return g.Sprite(name) != engine.SpriteHandle{} }))
	b.Run("image", timeNames(func(g *engine.Game, name string) bool { return g.Image(engine.Asset(name)).Valid() }))
}
