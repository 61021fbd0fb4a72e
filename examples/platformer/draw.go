package main

import (
	"bytes"
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The font is 8 pixels to the em, so these sizes are integer multiples.
const smallFontSize, largeFontSize, titleFontSize = 8, 16, 40

const fadeTicks = 20

var (
	white = geom.RGB(0xffffff)
	cream = geom.RGB(0xfff3dc)
	mist  = geom.RGB(0xb0aecb)
	gold  = geom.RGB(0xffd866)
	amber = geom.RGB(0xf27d3a)
	rose  = geom.RGB(0xf0506e)
	teal  = geom.RGB(0x3fd0c9)
	plum  = geom.RGB(0x553a94)
	ink   = geom.RGB(0x241733)

	screen = geom.R(0, 0, width, height)
)

// draw adds to the map and the actors, which the engine has drawn.
func (f *foxfire) draw(g *engine.Game, d *draw.List) {
	f.drawLights(g, d)
	f.drawParticles(g, d)
	drawAmbientParticles(g, d)

	d.HUD()
	switch hero, a := f.hero(); {
	case hero != nil:
		f.drawHUD(g, d, hero)
		if !g.Paused {
			f.drawBanner(g, d)
			f.drawSign(g, d, a)
		}
	case g.Level.Name == AssetLevelsTitleTmx && f.page == pageNone:
		f.drawLogo(g, d)
	}
	d.FillRect(screen, ink.Fade(f.getFadeOpacity(g)))
}

// drawShadowedText draws f.line over a shadow.
func (f *foxfire) drawShadowedText(g *engine.Game, d *draw.List, pos geom.Vec2, style text.Style, color geom.Color) {
	depth := min(style.Size/smallFontSize, 2)
	g.Text.DrawBytes(d, f.line.Bytes(), pos.Add(geom.V(depth, depth)), style, ink.Fade(float32(color.A)/255))
	g.Text.DrawBytes(d, f.line.Bytes(), pos, style, color)
}

func (w *World) drawLights(g *engine.Game, d *draw.List) {
	defer d.Restore(d.State())
	d.SetBlend(draw.Additive)
	d.SetFilter(draw.Linear)
	flicker := float32(1 + 0.05*math.Sin(9*g.Time()) + 0.03*math.Sin(23*g.Time()))
	glow := func(pos geom.Vec2, radius float32, color geom.Color) {
		d.Stretch(g.Image(AssetSpritesGlowPng), geom.Span(pos, pos).Grow(radius), color)
	}
	for h := range w.Pickup.All() {
		glow(w.Pickup.Actor(h).Pos, 15, amber.Fade(0.3))
	}
	for h, l := range w.Lantern.All() {
		if l.Lit {
			glow(w.Lantern.Actor(h).Pos.Add(geom.V(2, -6)), 42*flicker, amber.Fade(0.6))
		}
	}
	for h, b := range w.Beacon.All() {
		if b.Lit {
			glow(w.Beacon.Actor(h).Pos.Add(flameOffset), 90*flicker, amber.Fade(0.6))
		}
	}
}

// getFadeOpacity returns the opacity of the fade, from 0 to 1, during a level
// change or a respawn.
func (w *World) getFadeOpacity(g *engine.Game) float32 {
	brightness := float32(g.Tick() - w.journey().Arrived)
	if _, b := w.Beacon.First(); b != nil && b.Leaving > 0 {
		brightness = float32(b.Leaving)
	}
	if hero, _ := w.hero(); hero != nil && hero.Fainted > 0 {
		remainingTicks := float32(hero.Fainted) - respawnTicks/3
		brightness = max(remainingTicks, -remainingTicks) - 2
	}
	return 1 - min(max(brightness/fadeTicks, 0), 1)
}

func (f *foxfire) drawHUD(g *engine.Game, d *draw.List, hero *Hero) {
	d.FillRect(geom.R(3, 3, 81, 17), ink.Fade(0.45))
	d.FillRect(geom.R(width-39, 3, 36, 17), ink.Fade(0.45))
	for i := range uint8(maxHearts) {
		heart := g.Sprite("small/heart")
		if i >= hero.Hearts {
			heart = g.Sprite("small/no-heart")
		}
		g.DrawSprite(d, heart, 0, draw.Sprite{Pos: geom.V(12+11*float32(i), 12)})
	}
	g.DrawSprite(d, g.Sprite("small/gem"), 0, draw.Sprite{Pos: geom.V(54, 11)})
	f.line.Reset().Int(int64(f.journey().Gems))
	f.drawShadowedText(g, d, geom.V(62, 7), text.Style{Size: smallFontSize}, cream)
	f.line.Reset().Time(f.playTime(g), 0)
	f.drawShadowedText(g, d, geom.V(width-20, 7), text.Style{Size: smallFontSize, Align: text.Center}, cream)
}

// drawBanner names the level for its first seconds.
func (f *foxfire) drawBanner(g *engine.Game, d *draw.List) {
	if remainingTicks := 180 - float32(g.Tick()-f.journey().Arrived); remainingTicks > 0 {
		f.line.Reset().Add(levelTitle(g))
		f.drawShadowedText(g, d, geom.V(width/2, 30), text.Style{Size: largeFontSize, Align: text.Center}, cream.Fade(min(remainingTicks/fadeTicks, 1)))
	}
}

func (f *foxfire) drawSign(g *engine.Game, d *draw.List, hero *engine.Actor) {
	for h, sign := range f.Sign.All() {
		if f.Sign.Actor(h).Pos.Sub(hero.Pos).Len() > 24 {
			continue
		}
		f.line.Reset()
		for rest := sign.Text.Bytes(); len(rest) > 0; {
			if after, ok := bytes.CutPrefix(rest, []byte("{jump}")); ok {
				f.line.Add(f.getButtonLabel(g, ActionJump))
				rest = after
			} else if after, ok := bytes.CutPrefix(rest, []byte("{down}")); ok {
				f.line.Add(f.getButtonLabel(g, ActionDown))
				rest = after
			} else {
				f.line.AddBytes(rest[:1])
				rest = rest[1:]
			}
		}
		style := text.Style{Size: smallFontSize}
		half := float32(int(g.Text.MeasureBytes(f.line.Bytes(), style).X / 2))
		d.NineSlice(g.Image(AssetSpritesPanelPng), panelCenter, geom.R(width/2-half-8, height-24, 2*half+16, 19), white)
		f.drawShadowedText(g, d, geom.V(width/2-half, height-19), style, cream)
	}
}

// getButtonLabel returns the name of an action's button on the device in use.
func (f *foxfire) getButtonLabel(g *engine.Game, action input.Action) string {
	controls := g.Devices.Controls()
	for _, button := range controls.Bound(0, action.Control()) {
		if button.IsPad() == f.onPad {
			return controls.Label(button)
		}
	}
	return "?"
}

func (f *foxfire) drawLogo(g *engine.Game, d *draw.List) {
	style := text.Style{Size: titleFontSize, Align: text.Center}
	pos := geom.V(width/2, 18+float32(2*math.Sin(1.5*g.Time())))
	f.line.Reset().Add(GameName)
	f.drawShadowedText(g, d, pos.Add(geom.V(0, 2)), style, amber)
	g.Text.Draw(d, GameName, pos, style, gold)
	f.line.Reset().Add("Three beacons, one small fox")
	f.drawShadowedText(g, d, geom.V(width/2, 68), text.Style{Size: smallFontSize, Align: text.Center}, cream)
}

// A toast is a message that shows for a moment, over the game or a menu.
type toast struct { //akgl:ignore It is only drawn.
	message text.Buffer
	seconds float32
}

// show starts a new toast, and returns the buffer to write it in.
func (t *toast) show() *text.Buffer {
	t.seconds = 2
	return t.message.Reset()
}

func (t *toast) update(g *engine.Game) { t.seconds = max(0, t.seconds-g.DT()) }
