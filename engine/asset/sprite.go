package asset

import (
	"fmt"
	"math"
	"slices"

	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A SpriteSpec describes a sprite. Only Sheet is needed.
type SpriteSpec struct {
	Sheet  string
	Frames []int // in playing order; none means all the sheet's
	// Seconds is how long each frame shows, from 0.001 to 3600: one value for
	// all, or one for each. None means a tenth of a second.
	Seconds []float32
	// Passes is how many times it plays before it ends on its last frame, up
	// to 65535. 0 loops. In ping-pong each direction is one pass.
	Passes   int
	Reverse  bool
	PingPong bool // 0 1 2 1 0 1, with no end shown twice
	// Origin is the point drawn at the actor's position, in pixels from the
	// center of the frame.
	Origin geom.Vec2
}

// A sequence is a sprite's frames in playing order.
type sequence struct {
	cycle     []step
	seconds   float64 // of one cycle
	stepCount uint32  // of all passes; 0 if it loops
}

type step struct {
	frame   Frame
	seconds float32
}

// Sprite makes a named sprite from a sheet that is loaded.
func (l *Loader) Sprite(name string, spec SpriteSpec) generated.SpriteHandle {
	m := l.manager
	return m.sprites.load(l, key{"sprite", name}, fmt.Sprint(spec), func(e *entry) (h generated.SpriteHandle, err error) {
		sheet, ok := m.sheets[spec.Sheet]
		if !ok || !l.isAvailable(sheet.entry) {
			return h, l.describeMissingDependency(e.key, "sprite sheet", spec.Sheet)
		}
		seq, err := spec.buildSequence(m.sheetFrames[sheet.value.Slot])
		if err != nil {
			return h, fmt.Errorf("the sprite %q %w", name, err)
		}
		if err := e.claimObject(m.pools.Sprite.Core()); err != nil {
			return h, err
		}
		h = generated.SpriteHandle(e.handle)
		m.setSprite(h, sheet.value, spec, seq)
		e.spec = spec
		e.spec.Frames, e.spec.Seconds = slices.Clone(spec.Frames), slices.Clone(spec.Seconds)
		e.dependencies = []*entry{sheet.entry}
		e.free = func() { m.sequences[h.Slot] = sequence{} }
		return h, nil
	}).value
}

func (m *Manager) setSprite(h generated.SpriteHandle, sheet generated.SpriteSheetHandle, spec SpriteSpec, seq sequence) {
	*m.pools.Sprite.Get(h) = generated.Sprite{Sheet: sheet, Origin: spec.Origin, Duration: seq.getDuration(), Loop: spec.Passes == 0}
	m.sequences[h.Slot] = seq
}

func (spec SpriteSpec) buildSequence(sheet []Frame) (sequence, error) {
	frames, seconds := spec.Frames, spec.Seconds
	if len(frames) == 0 {
		for i := range sheet {
			frames = append(frames, i)
		}
	}
	if len(seconds) == 0 {
		seconds = []float32{0.1}
	}
	n := len(frames)
	if len(seconds) != 1 && len(seconds) != n {
		return sequence{}, fmt.Errorf("has %d values in Seconds; expected 1, or one for each of its %d frames", len(seconds), n)
	}
	if spec.Passes < 0 || spec.Passes > math.MaxUint16 || n > MaxSheetFrames {
		return sequence{}, fmt.Errorf("has Passes %d and %d frames; expected 0 to %d passes and at most %d frames", spec.Passes, n, math.MaxUint16, MaxSheetFrames)
	}
	seq := sequence{stepCount: uint32(spec.Passes * n)}
	for i, index := range frames {
		time := seconds[i%len(seconds)]
		if index < 0 || index >= len(sheet) {
			return seq, fmt.Errorf("uses frame %d, but the sheet %q has frames 0 to %d", index, spec.Sheet, len(sheet)-1)
		}
		if !(time >= 0.001 && time <= 3600) {
			return seq, fmt.Errorf("has %g in Seconds; expected 0.001 to 3600", time)
		}
		seq.cycle = append(seq.cycle, step{sheet[index], time})
	}
	if spec.Reverse {
		slices.Reverse(seq.cycle)
	}
	if spec.PingPong {
		for i := n - 2; i > 0; i-- {
			seq.cycle = append(seq.cycle, seq.cycle[i])
		}
		if spec.Passes > 0 {
			seq.stepCount = uint32(1 + spec.Passes*(n-1))
		}
	}
	for _, s := range seq.cycle {
		seq.seconds += float64(s.seconds)
	}
	return seq, nil
}

// getStep wraps an out-of-range step, since a save may predate a shorter sprite.
func (s *sequence) getStep(step uint32) *step {
	if int(step) >= len(s.cycle) {
		step %= uint32(len(s.cycle))
	}
	return &s.cycle[step]
}

func (s *sequence) getDuration() float32 {
	if s.stepCount == 0 {
		return float32(s.seconds)
	}
	total := float64(float64(int(s.stepCount)/len(s.cycle)) * s.seconds)
	for _, remaining := range s.cycle[:int(s.stepCount)%len(s.cycle)] {
		total += float64(remaining.seconds)
	}
	return float32(total)
}

// timeTolerance, in seconds, absorbs rounding: six ticks of 1/60 must equal 0.1.
const timeTolerance = 1e-5

// advance adds seconds to a, and reports whether that ended the sprite.
func (s *sequence) advance(a *generated.Animation, seconds float32) (ended bool) {
	// A save may be from before the sprite was lengthened, or made to loop.
	if a.Ended = a.Ended && s.stepCount > 0 && a.Step+1 >= s.stepCount; a.Ended || !(seconds > 0) {
		return false
	}
	// Whole cycles are skipped at once, so the cost is independent of the speed.
	time := float64(a.Time) + float64(seconds)
	if time > s.seconds+timeTolerance {
		time = min(time, math.MaxFloat32)
		if s.stepCount > 0 {
			skipped := float64(math.Floor(time/s.seconds) * float64(len(s.cycle)))
			a.Step = uint32(min(float64(a.Step)+skipped, float64(s.stepCount)))
		}
		time = math.Mod(time, s.seconds)
	}
	for (s.stepCount == 0 || a.Step < s.stepCount) && time+timeTolerance >= float64(s.getStep(a.Step).seconds) {
		time -= float64(s.getStep(a.Step).seconds)
		if a.Step++; s.stepCount == 0 && int(a.Step) >= len(s.cycle) {
			a.Step = 0
		}
	}
	if a.Ended = s.stepCount > 0 && a.Step >= s.stepCount; a.Ended {
		a.Step, time = s.stepCount-1, 0
	}
	a.Time = float32(time)
	return a.Ended
}

// Animate advances an actor's animation by seconds times its speed, after its
// character, if any, has selected the sprite. It reports whether the sprite
// ended in this call.
func (m *Manager) Animate(a *generated.Actor, seconds float32) (ended bool) {
	if m.pools.Character.Get(a.Character) != nil {
		m.poseTables[a.Character.Slot].selectSprite(a)
	}
	animation := &a.Animation
	if animation.Playing != a.Sprite {
		animation.Playing, animation.Step, animation.Time, animation.Ended = a.Sprite, 0, 0, false
		return false // The first frame has not been drawn yet.
	}
	return m.pools.Sprite.Get(a.Sprite) != nil && m.sequences[a.Sprite.Slot].advance(animation, float32(seconds*animation.Speed))
}

// CountSteps returns the length of one cycle of a live sprite's sequence.
func (m *Manager) CountSteps(h generated.SpriteHandle) int { return len(m.sequences[h.Slot].cycle) }

// FrameAtStep returns the frame of a live sprite at a step of its sequence.
func (m *Manager) GetFrameAtStep(h generated.SpriteHandle, step uint32) *Frame {
	return &m.sequences[h.Slot].getStep(step).frame
}

// FrameAtTime returns the frame of a live sprite some seconds after it starts.
func (m *Manager) GetFrameAtTime(h generated.SpriteHandle, seconds float32) *Frame {
	var animation generated.Animation
	s := &m.sequences[h.Slot]
	if time := float64(seconds); s.stepCount == 0 && time > s.seconds { // This spares advance its slower math.Mod.
		seconds = float32(time - float64(math.Floor(time/s.seconds)*s.seconds))
	}
	s.advance(&animation, seconds)
	return m.GetFrameAtStep(h, animation.Step)
}
