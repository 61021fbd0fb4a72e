package game

import (
	"errors"
	"image"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/bulk"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/light"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// Each walk cycle is one row of this many frames.
	walkFrameCount = 4
	iconSize       = 64
)

// assets are what Config.Load makes. No tick reads anything back from them.
type assets struct {
	enemyBatch, eyeBatch   *bulk.Batch[Enemy]
	pickupBatch            *bulk.Batch[Pickup]
	propBatch              *bulk.Batch[Prop]
	sorter                 *bulk.Sorter
	lights                 *light.System
	bloom                  *draw.Bloom
	glow, ring, ray, icons draw.Image

	particles                                                             *particles.System
	deathEffect, explosionEffect, trailEffect, flameEffect, sparkleEffect *particles.Effect

	killSound, gemSound, moveSound, selectSound *audio.Sound
}

func (a *assets) loadAssets(g *engine.Game, l *engine.Loader) error {
	a.loadSprites(g, l)
	a.loadSounds(l)
	a.particles = particles.New(g)
	a.deathEffect, a.explosionEffect = a.particles.Load(l, AssetEffectsDeathYaml), a.particles.Load(l, AssetEffectsExplosionYaml)
	a.trailEffect, a.flameEffect = a.particles.Load(l, AssetEffectsTrailYaml), a.particles.Load(l, AssetEffectsFlameYaml)
	a.sparkleEffect = a.particles.Load(l, AssetEffectsSparkleYaml)

	var lightError, bloomError error
	a.lights, lightError = light.New(g, light.Config{})
	if a.bloom, bloomError = g.Store.NewBloom(); bloomError == nil {
		a.bloom.Threshold, a.bloom.Intensity, a.bloom.Radius = 0.75, 0.45, 36
	}
	return errors.Join(lightError, bloomError)
}

// loadAppearances makes a sprite of frameCount frames for each value of an enum, from firstFrame on.
func loadAppearances[Kind interface {
	~uint8
	String() string
}](l *engine.Loader, sheet string, kindCount Kind, firstFrame, frameCount int, origin geom.Vec2) (appearances []bulk.Appearance) {
	for kind := range kindCount {
		frames := make([]int, frameCount)
		for i := range frames {
			frames[i] = firstFrame + int(kind)*frameCount + i
		}
		spec := engine.SpriteSpec{Sheet: sheet, Frames: frames, Origin: origin, Seconds: []float32{0.14}}
		appearances = append(appearances, bulk.Appearance{Sprite: l.Sprite(sheet+"/"+kind.String(), spec)})
	}
	return appearances
}

func (a *assets) loadSprites(g *engine.Game, l *engine.Loader) {
	a.glow, a.ring = l.Image(AssetSpritesGlowPng), l.Image(AssetSpritesRingPng)
	a.ray, a.icons = l.Image(AssetSpritesRayPng), l.Image(AssetSpritesIconsPng)
	l.Sheet("hero", AssetSpritesHeroPng, engine.Grid{Width: 40, Height: 44})
	l.Sprite("hero", engine.SpriteSpec{Sheet: "hero", Origin: geom.V(-2, 14)})
	l.Sheet("king", AssetSpritesKingPng, engine.Grid{Width: 88, Height: 96})
	l.Sprite("king", engine.SpriteSpec{Sheet: "king", Origin: geom.V(0, 16), Seconds: []float32{0.16}})

	// The enemies' sheet has their bodies, and then their eyes alone, which glow in the dark.
	bindEnemy := func(e *Enemy) bulk.Fields {
		return bulk.Fields{Pos: &e.Pos, LastPos: &e.LastPos, Kind: (*uint8)(&e.Kind), Scale: &e.Scale, Tint: &e.Tint, FlipX: &e.FacesLeft}
	}
	feet := geom.V(0, 12)
	l.Sheet("enemies", AssetSpritesEnemiesPng, engine.Grid{Width: 32, Height: 36})
	a.enemyBatch = bulk.NewBatch(g, bindEnemy, loadAppearances(l, "enemies", EnemyKind(EnemyKindCount), 0, walkFrameCount, feet)...)
	l.Sheet("eyes", AssetSpritesEnemiesPng, engine.Grid{Width: 32, Height: 36})
	a.eyeBatch = bulk.NewBatch(g, bindEnemy, loadAppearances(l, "eyes", EnemyKind(EnemyKindCount), EnemyKindCount*walkFrameCount, walkFrameCount, feet)...)

	l.Sheet("pickups", AssetSpritesPickupsPng, engine.Grid{Width: 24, Height: 24})
	a.pickupBatch = bulk.NewBatch(g, func(p *Pickup) bulk.Fields {
		return bulk.Fields{Pos: &p.Pos, Vel: &p.Vel, Kind: (*uint8)(&p.Kind)}
	}, loadAppearances(l, "pickups", PickupKind(PickupKindCount), 0, 1, geom.Vec2{})...)

	l.Sheet("props", AssetSpritesPropsPng, engine.Grid{Width: 80, Height: 96})
	a.propBatch = bulk.NewBatch(g, func(p *Prop) bulk.Fields {
		return bulk.Fields{Pos: &p.Pos, Kind: (*uint8)(&p.Kind)}
	}, loadAppearances(l, "props", PropKind(PropKindCount), 0, 1, geom.V(0, 40))...)
	a.sorter = bulk.NewSorter(g)
}

func (a *assets) loadSounds(l *engine.Loader) {
	// Hundreds of these are requested in a second.
	loadFrequentSound := func(file engine.Asset, minInterval float32) *audio.Sound {
		sound := l.Sound(file)
		if sound != nil {
			sound.MaxCopies, sound.MinInterval = 3, minInterval
		}
		return sound
	}
	a.killSound, a.gemSound = loadFrequentSound(AssetSoundsKillFlac, 0.06), loadFrequentSound(AssetSoundsGemFlac, 0.06)
	loadFrequentSound(AssetSoundsFireballFlac, 0.1)
	loadFrequentSound(AssetSoundsThunderFlac, 0.2)
	a.moveSound, a.selectSound = l.Sound(AssetSoundsMoveFlac), l.Sound(AssetSoundsSelectFlac)
	for _, file := range []engine.Asset{AssetSoundsNovaFlac, AssetSoundsHurtFlac, AssetSoundsLevelFlac, AssetSoundsBellFlac, AssetSoundsDawnFlac} {
		l.Sound(file)
	}
}

func (a *assets) getIcon(upgrade Upgrade) draw.Image {
	return a.icons.Sub(image.Rect(int(upgrade)*iconSize, 0, (int(upgrade)+1)*iconSize, iconSize))
}

func (a *assets) emitSparkles(pos geom.Vec2, color geom.Color, scale float32) {
	a.particles.Emit(a.sparkleEffect, particles.Source{Pos: pos, Tint: draw.TintBy(color), Scale: scale})
}

func (a *assets) emitTrail(pos geom.Vec2, color geom.Color) {
	a.particles.Stream(a.trailEffect, particles.Source{Pos: pos, Tint: draw.TintBy(color)})
}

// emitFlames feeds the braziers that may be on the screen.
func (s *game) emitFlames() {
	area := geom.R(-Width/2, -Height/2, Width, Height).Grow(Width / 2)
	center := s.getHeroPos()
	for _, prop := range s.Prop.All() {
		if prop.Kind == PropKindBrazier && area.Contains(prop.Pos.Sub(center)) {
			s.particles.Stream(s.flameEffect, particles.Source{Pos: prop.Pos.Add(geom.V(0, -20))})
		}
	}
}
