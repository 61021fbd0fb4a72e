package window

// #include "native.h"
import "C"

import (
	"io"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func (w *Window) pollPads() {
	for id := range input.MaxPads {
		pad := C.akgl_read_pad(C.int(id))
		w.unmappedPads.update(id, pad.attached != 0 && pad.mapped == 0)
		if pad.mapped == 0 {
			w.input.RemovePad(id)
			continue
		}
		axes := &pad.state.axes
		state := input.PadState{
			LeftStick:    geom.V(float32(axes[glfw.AxisLeftX]), float32(axes[glfw.AxisLeftY])),
			RightStick:   geom.V(float32(axes[glfw.AxisRightX]), float32(axes[glfw.AxisRightY])),
			LeftTrigger:  normalizeTrigger(axes[glfw.AxisLeftTrigger]),
			RightTrigger: normalizeTrigger(axes[glfw.AxisRightTrigger]),
		}
		for i, down := range pad.state.buttons {
			state.Buttons[i] = down != 0
		}
		w.input.SetPad(id, state)
	}
}

// normalizeTrigger rescales axis from [-1, 1] to [0, 1]. GLFW gives exactly 0
// for a trigger that the pad lacks or has not reported yet, which must
// not count as pulled.
func normalizeTrigger(axis C.float) float32 {
	if axis == 0 {
		return 0
	}
	return float32(axis+1) / 2
}

// unmappedPadLog warns once each time a pad without a usable mapping is attached.
type unmappedPadLog struct {
	log      io.Writer
	enabled  bool
	reported [input.MaxPads]bool
	buffer   [640]byte
}

func (l *unmappedPadLog) update(id int, isUnmapped bool) {
	if !l.enabled || isUnmapped == l.reported[id] {
		return
	}
	if l.reported[id] = isUnmapped; !isUnmapped {
		return
	}
	name := viewCString(C.glfwGetJoystickName(C.int(id)))
	line := append(l.buffer[:0], `akgl: the gamepad "`...)
	line = append(line, name[:min(len(name), maxPadNameBytes)]...)
	line = append(line, `" (GUID `...)
	line = append(line, viewCString(C.glfwGetJoystickGUID(C.int(id)))...)
	line = append(line, ") has no usable mapping, so it is ignored; put a mapping for that GUID, in SDL's format, in the variable "+
		mappingsVariable+" or in "+mappingsFile+" among the game's assets\n"...)
	_, _ = l.log.Write(line) // A failed warning does not affect the game.
}
