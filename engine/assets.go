package engine

import (
	"fmt"
	"io/fs"
	"time"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/perfclock"
)

// Files returns the game's assets directory.
func (g *Game) Files() fs.FS { return g.files }

// noAssets is the file system of a game that has no assets directory.
type noAssets struct{}

func (noAssets) Open(string) (fs.File, error) {
	return nil, fmt.Errorf("%w: the game has no assets; name their directory in akgl.yaml, as in \"assets: assets\", and run go generate", fs.ErrNotExist)
}

// Loading runs f as loading, and returns its error: its allocations are not
// counted against the frame, and the game does not catch up on the time it
// takes. Wrap saving, loading a save and other file I/O in it.
//
// In a predicted online tick it returns [rollback.ErrUnconfirmed] without running f,
// and the tick runs again once it is confirmed.
func (g *Game) Loading(f func() error) error {
	if err := g.blockTick(); err != nil {
		return err
	}
	g.beginLoading()
	defer g.endLoading()
	return f()
}

// loadingState tracks the nested calls of beginLoading.
type loadingState struct {
	depth         int
	start         time.Time
	wasCounting   bool // allocations, when the outermost call began
	inBlockedTick bool // blockTick has called beginLoading
}

func (g *Game) beginLoading() {
	if g.loading.depth++; g.loading.depth == 1 {
		g.loading.wasCounting, g.loading.start = g.metrics.Allocations.Stop(), perfclock.Now()
		g.notifyLoading(true)
	}
}

func (g *Game) endLoading() {
	if g.loading.depth == 1 {
		g.notifyLoading(false)
		duration := perfclock.Since(g.loading.start)
		if g.metrics.ExcludeTime(duration); !g.lastFrame.IsZero() {
			g.lastFrame = g.lastFrame.Add(duration)
		}
		if g.loading.wasCounting {
			g.metrics.Allocations.Start()
		}
	}
	g.loading.depth--
}

func (g *Game) notifyLoading(loading bool) {
	if g.config.OnLoading != nil {
		g.config.OnLoading(g, loading)
	}
}

// Load loads assets that last until [Game.Close]. If anything fails, nothing
// new is kept. Most games load all they need in [Config.Load] instead.
func (g *Game) Load(load func(*Loader) error) error {
	return g.Loading(func() error { return g.assets.LoadPermanent(load) })
}

// Image returns an image that a [Loader] has loaded. Any other name fails the
// tick or the frame, as it does for [Game.Sprite] and [Game.Play].
func (g *Game) Image(file Asset) draw.Image { return g.assets.FindImage(file) }

// Sprite returns a loaded sprite. To test for one, use Find on the World's
// Sprite pool.
func (g *Game) Sprite(name string) SpriteHandle { return g.assets.FindSprite(name) }

// Character returns a loaded character.
func (g *Game) Character(name string) generated.CharacterHandle { return g.assets.FindCharacter(name) }

// Play starts a loaded sound effect; see [audio.Mixer.Play].
func (g *Game) Play(file Asset) audio.Voice { return g.Audio.Play(g.assets.FindSound(file)) }

// PlayMusic loads music and plays it in a loop, cross-fading to it over some
// seconds. Music that is already playing continues. It counts as loading.
func (g *Game) PlayMusic(file Asset, fade float32) error {
	if g.timeline.IsRunning() && !g.IsConfirmed() {
		return nil // The music starts when the tick is confirmed.
	}
	return g.Loading(func() error {
		_, err := g.Audio.PlayMusicFile(g.getMusicFiles(), string(file), fade)
		return err
	})
}
