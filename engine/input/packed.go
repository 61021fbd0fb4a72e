package input

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Packed is one player's input in one tick, in the form that online play sends.
// It stores what is held; [State.Unpack] derives presses and releases from two
// consecutive ticks. It has no keys or typed text, so a peer never learns them.
// The zero Packed is a player who is not connected.
type Packed struct {
	// The fields are ordered so that there is no padding, since the encoding
	// and Equal read the bytes.
	held                buttonSet
	flags               uint32
	mouseHeld           mouseSet
	axes                [MaxAxes]int16
	analog              [(analogCount + 3) / 4 * 4]uint8
	cursor, cursorWorld geom.Vec2
	events              packedEvents
}

// packedEvents is the part of a Packed that lasts one tick, and is never predicted.
type packedEvents struct {
	// repressed has the actions that were released and pressed again within
	// the tick, through two bindings.
	repressed buttonSet
	wheel     geom.Vec2
	commands  commandList
}

// flagConnected is a bit of Packed.flags, beside flagHasPad.
const flagConnected = 1

const packedSize = int(unsafe.Sizeof(Packed{}))

// MaxPackedChangeSize is the maximum length that [Packed.AppendChange] appends.
const MaxPackedChangeSize = packedSize + 8

func (p *Packed) getBytes() *[packedSize]byte { return (*[packedSize]byte)(unsafe.Pointer(p)) }

// Pack sets p to a player's input. Axes are quantized to 16 bits, and sticks and
// triggers to 8. The mouse is included only if withMouse is set.
func (p *Packed) Pack(player *Player, withMouse bool) {
	*p = Packed{held: player.held, flags: player.flags&flagHasPad | flagConnected}
	for i, value := range &player.axes {
		p.axes[i] = int16(math.Round(float64(value) * math.MaxInt16))
	}
	for i, value := range &player.analog {
		p.analog[i] = uint8(math.Round(float64(value) * math.MaxUint8))
	}
	for i := range p.events.repressed {
		p.events.repressed[i] = player.pressed[i] & player.released[i]
	}
	p.events.commands = player.commands
	if mouse := &player.pointer; withMouse {
		p.mouseHeld, p.cursor, p.cursorWorld, p.events.wheel = mouse.held, mouse.cursor, mouse.cursorWorld, mouse.wheel
	}
}

// Predict sets p to the prediction for the tick after previous: the same buttons,
// axes and cursor, with no press, wheel movement or command.
func (p *Packed) Predict(previous *Packed) {
	*p = *previous
	p.events = packedEvents{}
}

// Equal reports whether p and other have the same bits.
func (p *Packed) Equal(other *Packed) bool { return *p.getBytes() == *other.getBytes() }

// IsConnected reports whether p is a player's input rather than the zero Packed.
func (p *Packed) IsConnected() bool { return p.flags&flagConnected != 0 }

// Unpack sets player index of s from the input of this tick and of the previous
// one. The State's shared mouse becomes the first player's, with no keys.
func (s *State) Unpack(index int, current, previous *Packed) {
	p := &s.players[index]
	*p = Player{buttonEdges: computeEdges(&previous.held, &current.held), flags: current.flags & flagHasPad, commands: current.events.commands}
	for i, repressed := range &current.events.repressed {
		p.pressed[i] |= repressed
		p.released[i] |= repressed
	}
	if !current.IsConnected() {
		p.flags |= flagDisconnected
	}
	if current.IsConnected() != previous.IsConnected() {
		p.flags |= flagConnectionChanged
	}
	for i, value := range &current.axes {
		p.axes[i] = max(-1, float32(value)/math.MaxInt16)
	}
	for i := range p.analog {
		p.analog[i] = float32(current.analog[i]) / math.MaxUint8
	}
	p.pointer = pointer{
		current.cursor, current.cursorWorld, current.events.wheel,
		current.mouseHeld, current.mouseHeld &^ previous.mouseHeld, previous.mouseHeld &^ current.mouseHeld,
	}
	if index == 0 {
		s.setPointer(&p.pointer)
	}
}

// maxRunGap is the count of unchanged bytes that cost no more than a new run's header.
const maxRunGap = 4

// AppendChange appends the difference between p and the prediction from previous.
// A correctly predicted tick takes one byte, and a button change four.
//
// Each run of changed bytes is written as its uvarint length, its uvarint
// distance from the end of the previous run, and the bytes. A length of zero
// ends the change.
func (p *Packed) AppendChange(b []byte, previous *Packed) []byte {
	var predicted Packed
	if predicted.Predict(previous); p.Equal(&predicted) {
		return append(b, 0)
	}
	actual, base, previousEnd := p.getBytes(), predicted.getBytes(), 0
	for start := 0; start < packedSize; start++ {
		if actual[start] == base[start] {
			continue
		}
		end := start + 1
		for i := end; i < packedSize && i <= end+maxRunGap; i++ {
			if actual[i] != base[i] {
				end = i + 1
			}
		}
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(end-start)), uint64(start-previousEnd))
		b = append(b, actual[start:end]...)
		start, previousEnd = end, end
	}
	return append(b, 0)
}

// ApplyChange turns p from the previous tick's input into the next, by the
// change at the start of b, and returns the bytes after it. If the change is
// truncated or invalid it returns [ErrCorrupt], and p is unchanged.
func (p *Packed) ApplyChange(b []byte) (rest []byte, err error) {
	var next Packed
	next.Predict(p)
	for remaining := next.getBytes()[:]; ; {
		length, n := binary.Uvarint(b)
		if n <= 0 {
			return nil, ErrCorrupt
		}
		if b = b[n:]; length == 0 {
			break
		}
		distance, n := binary.Uvarint(b)
		if n <= 0 || distance > uint64(len(remaining)) || length > uint64(min(len(remaining)-int(distance), len(b)-n)) {
			return nil, ErrCorrupt
		}
		copy(remaining[distance:], b[n:n+int(length)])
		remaining, b = remaining[distance+length:], b[n+int(length):]
	}
	if next.flags&^(flagHasPad|flagConnected) != 0 || !next.events.commands.isValid() || !areFinite(next.cursor, next.cursorWorld, next.events.wheel) {
		return nil, ErrCorrupt
	}
	*p = next
	return b, nil
}
