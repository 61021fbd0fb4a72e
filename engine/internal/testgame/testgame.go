// Package testgame is the world and the assets that the engine's tests play.
package testgame

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
)

//go:generate go tool akglgen

// ErrRequested is the error of a Unit whose Fail field is set.
var ErrRequested = errors.New("failure requested")

// Update counts itself, and then releases, spawns or fails as its fields request.
func (u *Unit) Update(_ *engine.Game, w *World, _ UnitHandle) error {
	u.Updates++
	u.UpdateOrder = 0
	for _, other := range w.Unit.All() {
		u.UpdateOrder += other.Updates
	}
	w.Unit.Release(u.Target)
	if u.SpawnsUnit {
		u.SpawnsUnit = false
		if _, _, err := w.Unit.Spawn(); err != nil {
			return err
		}
	}
	if u.Fail {
		return ErrRequested
	}
	return nil
}

// Update ages the particle.
func (m *Particle) Update(_ *engine.Game, w *World, self ParticleHandle) error {
	if m.Life--; m.Life == 0 {
		w.Particle.Release(self)
	}
	return nil
}

// Colors are those of the four 8-pixel frames of strip.png, which is also the
// maps' tileset. The top-left pixel of each is white.
var Colors = [4]color.RGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}, {R: 255, G: 255, A: 255}}

// Map returns a 4 by 2 map whose bottom row is solid, with more elements
// before its tileset, before its tile layer and in its object layer.
func Map(tilesets, layers, objects string) *fstest.MapFile {
	first := 1
	if tilesets != "" {
		first = 5
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
<properties><property name="near_y" value="16"/><property name="near_scale" value="2"/>
<property name="far_y" value="0"/><property name="far_scale" value="1"/></properties>
%s<tileset firstgid="%d" name="strip" tilewidth="8" tileheight="8"><image source="strip.png"/></tileset>
%s<layer name="ground" width="4" height="2"><properties><property name="solid" type="bool" value="true"/></properties>
<data encoding="csv">0,0,0,0,%[2]d,%[2]d,%[2]d,%[2]d</data></layer>
<objectgroup name="things">%[4]s</objectgroup></map>`, tilesets, first, layers, objects)}
}

// Assets returns strip.png, a copy of it called other.png, tone.wav and two maps.
func Assets() fstest.MapFS {
	strip := image.NewRGBA(image.Rect(0, 0, 32, 8))
	for i := range 32 * 8 {
		strip.SetRGBA(i%32, i/32, Colors[i%32/8])
	}
	for frame := range 4 {
		strip.Set(frame*8, 0, color.White)
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, strip) // A buffer does not fail.
	return fstest.MapFS{
		"strip.png": {Data: encoded.Bytes()},
		"other.png": {Data: encoded.Bytes()},
		"tone.wav": {Data: []byte("RIFF\x24\x10\x00\x00WAVEfmt \x10\x00\x00\x00" +
			"\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00" + // 8-bit mono at 8 kHz
			"data\x00\x10\x00\x00" + strings.Repeat("\x80\x81\x80\x7f", 1024))},
		"one.tmx": Map("", "", `<object id="1" name="guard" type="Unit" x="8" y="0" width="4" height="6">
<properties><property name="sprite" value="spin"/></properties></object>`),
		"two.tmx": Map("", "", `<object id="1" type="Unit" x="1" y="1"/><object id="2" type="Unit" x="2" y="2"/>`),
	}
}

// LoadAssets loads the sheet "strip" and the looping sprite "spin".
func LoadAssets(l *engine.Loader) error {
	l.Sheet("strip", "strip.png", engine.Grid{Width: 8})
	l.Sprite("spin", engine.SpriteSpec{Sheet: "strip"})
	return nil
}

// Config returns a game on w that calls [LoadAssets], and that reads nothing
// from the environment.
func Config(w *World) engine.Config {
	return engine.Config{
		World: w, Assets: Assets(), Environment: []string{},
		Load: func(_ *engine.Game, l *engine.Loader) error { return LoadAssets(l) },
	}
}
