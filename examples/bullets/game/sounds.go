package game

import (
	"errors"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/examples/bullets/art"
)

type sounds struct {
	graze, hit, rewound, fanfare *audio.Sound
	music                        audio.Voice
}

// load makes the sounds, and starts the music.
func (s *sounds) load(g *engine.Game) (loadErr error) {
	sound := func(samples []float32) *audio.Sound {
		created, err := audio.NewSound(samples, 1, art.Rate)
		loadErr = errors.Join(loadErr, err)
		return created
	}
	s.graze, s.hit, s.rewound, s.fanfare = sound(art.Graze()), sound(art.Hit()), sound(art.Rewind()), sound(art.Fanfare())
	s.music = g.Audio.Play(sound(art.Music()))
	g.Audio.SetLoop(s.music, true)
	return loadErr
}

// updateMusic sets the music's pitch and pause state for mode.
func (s *sounds) updateMusic(g *engine.Game, mode Mode) {
	pitch := float32(1)
	switch mode {
	case ModeHit, ModeLost:
		pitch = 0.5
	case ModeRewinding:
		pitch = 2
	}
	g.Audio.SetPitch(s.music, pitch)
	g.Audio.SetPaused(s.music, mode == ModePaused)
}
