package main

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"strings"
	"testing/fstest"

	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/windowed"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func init() {
	rows = append(rows,
		// The whole frame of a scrolling map of 256 by 256 tiles of 16 px, in
		// three layers that are full, half full and a tenth full: about 5,900
		// tiles visible. akgl loads it as a TMX file and calls Map.Draw.
		row{name: "draw/tilemap", target: 2, scope: windowed.WholeFrame, itemCount: 1, load: func(s *draw.Store) frameFunc { return loadTileMap(s, 1) }},
		// The same at a third of the size, with about 52,000 tiles visible.
		row{name: "draw/tilemap-zoomed-out", target: 2, scope: windowed.WholeFrame, itemCount: 1, load: func(s *draw.Store) frameFunc { return loadTileMap(s, scene.ZoomedOut) }},
	)
}

func loadTileMap(store *draw.Store, zoom float32) frameFunc {
	var tmx, tileset bytes.Buffer
	if err := png.Encode(&tileset, scene.GenerateTileset()); err != nil {
		log.Fatal(err)
	}
	fmt.Fprintf(&tmx, `<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="%[2]d" tileheight="%[2]d">
		<tileset firstgid="1" tilewidth="%[2]d" tileheight="%[2]d"><image source="tiles.png"/></tileset>`, scene.MapSize, scene.TileSize)
	for _, layer := range scene.GenerateLayers() {
		fmt.Fprintf(&tmx, `<layer><data encoding="csv">%s</data></layer>`, strings.ReplaceAll(strings.Trim(fmt.Sprint(layer), "[]"), " ", ","))
	}
	tmx.WriteString("</map>")
	files := fstest.MapFS{"map.tmx": {Data: tmx.Bytes()}, "tiles.png": {Data: tileset.Bytes()}}
	m := harness.Must(tilemap.Load(files, "map.tmx", store, tilemap.Config{}))
	return func(d *draw.List, frameIndex int) {
		d.SetView(draw.View{Center: geom.V(scene.GetMapCenter(frameIndex)), Zoom: zoom})
		m.Draw(d, 0)
	}
}
