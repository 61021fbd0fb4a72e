package main

import (
	"errors"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type sounds struct{ kick, shatter, countdown, whistle, goal *audio.Sound }

func (s *sounds) load() (err error) {
	for sound, effect := range map[**audio.Sound]art.Effect{
		&s.kick: art.Kick, &s.shatter: art.Shatter, &s.countdown: art.Countdown, &s.whistle: art.Whistle, &s.goal: art.Goal,
	} {
		var soundErr error
		*sound, soundErr = audio.NewSound(effect.Synthesize(), 1, art.SampleRate)
		err = errors.Join(err, soundErr)
	}
	return err
}

// playAt plays a sound, panned toward pos.
func playAt(g *engine.Game, sound *audio.Sound, pos geom.Vec2, volume float32) {
	voice := g.Audio.Play(sound)
	g.Audio.SetPan(voice, pos.X/art.Width)
	g.Audio.SetVolume(voice, volume)
}
