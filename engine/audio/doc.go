// Package audio loads sounds and mixes them, in pure Go.
//
// The game's goroutine starts and controls sounds on a [Mixer], and calls
// [Mixer.Update] once per frame. A device's thread calls [Mixer.Mix]. The two
// share no lock and no queue, so a stalled frame does not stall the sound, and
// nothing fills up when there is no device. Only loading allocates.
//
// WAV is decoded here. FLAC and MP3 come with engine/desktop/sound, and load as
// silence in a program built without it. Ogg Vorbis comes with an import of
// engine/desktop/vorbis.
package audio
