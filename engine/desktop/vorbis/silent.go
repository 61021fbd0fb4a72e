//go:build !cgo

package vorbis

import "github.com/akgl-go/akgl/engine/audio"

func init() { audio.Register(audio.Vorbis, audio.DecodeSilence) }
