// Package vorbis lets a game load Ogg Vorbis files. Import it for that effect:
//
//	import _ "github.com/akgl-go/akgl/engine/desktop/vorbis"
//
// It links libvorbisfile, which pkg-config must find: libvorbis-dev on Debian,
// libvorbis in Homebrew, mingw-w64-x86_64-libvorbis in MSYS2. Built without
// cgo, as a game's tests may be, it loads every Ogg file as silence.
package vorbis
