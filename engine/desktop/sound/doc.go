// Package sound plays an [audio.Mixer] through the default sound device.
// Importing it also gives package audio its FLAC and MP3 decoders.
//
// The device's own thread pulls from the mixer, so the sound goes on while a
// frame stalls. It needs no system package to build or to run.
package sound
