// Draw times akgl's drawing against Ebitengine's, in windows of 1280 by 720
// with vsync off.
//
// To add a row, append it to rows here, add techniques under the same name in peer,
// and put the data that both use in package scene.
package main

import (
	"github.com/akgl-go/akgl/bench/harness/windowed"
	"github.com/akgl-go/akgl/engine/draw"
)

// A frameFunc draws one frame of a scene, on a list whose world units are pixels.
type frameFunc func(d *draw.List, frameIndex int)

type row struct {
	name      string
	target    float64
	scope     windowed.Scope
	itemCount int // the frame time is divided by this
	load      func(*draw.Store) frameFunc
}

// rows are all the benchmarks. Each file adds its own.
var rows []row

func main() {
	var all []windowed.Row
	for _, r := range rows {
		all = append(all, windowed.Row{Name: r.name, Target: r.target, Scope: r.scope, ItemCount: r.itemCount, Run: r.runFrames})
	}
	windowed.Main("github.com/akgl-go/akgl/bench/draw/peer", all...)
}
