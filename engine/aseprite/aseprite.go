// Package aseprite reads the JSON that Aseprite exports beside a sprite sheet.
//
// [Load] returns frames, tags and slices, validated against each other and
// against the image's size. Decoding the image and playing the frames are left
// to the caller.
package aseprite

import (
	"image"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Sheet is one export.
type Sheet struct {
	Image string // the image's name in the file system
	// Frames is in playing order, and has at least one. If tags or slices number them,
	// a frame that "Ignore Empty" omitted is restored with no Name and an empty Rect.
	Frames []Frame
	Tags   []Tag
	Slices []Slice
}

// A Frame is one animation frame. Frames may share a rectangle.
type Frame struct {
	Name string
	// Rect is the frame's pixels in the image, less any inner padding. It may
	// be empty.
	Rect image.Rectangle
	// Size is the untrimmed box, by which the frame is flipped and anchored.
	Size image.Point
	// Offset is where Rect's top-left corner lies in that box.
	Offset image.Point
	// Millis is how long the frame shows, in milliseconds: at least 1.
	Millis int
}

// A Direction is the order in which a tag's frames play.
type Direction uint8

// The directions. Ping-pong does not show an end frame twice: 0 1 2 1 0 1.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse // starts at the last frame
)

// A Tag is a named range of frames.
type Tag struct {
	Name      string
	From, To  int // indexes into Sheet.Frames, both included
	Direction Direction
	// Repeat is how many passes play, or 0 to loop. In ping-pong each one-way
	// pass counts as one.
	Repeat int
}

// A Slice is a named region that may change from frame to frame.
type Slice struct {
	Name  string
	Data  string // the user data
	Color geom.Color
	Keys  []Key // in frame order
}

// A Key is a slice's region from one frame until the next key.
type Key struct {
	Frame    int
	Bounds   image.Rectangle // in the untrimmed box
	Center   image.Rectangle // the middle of a nine-patch, relative to Bounds; empty if none
	Pivot    image.Point     // relative to Bounds
	HasPivot bool
}

// At returns the key that applies to a frame, or false before the first key. It
// does not allocate.
func (s *Slice) At(frame int) (Key, bool) {
	for _, k := range slices.Backward(s.Keys) {
		if k.Frame <= frame {
			return k, true
		}
	}
	return Key{}, false
}
