package physics

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/akgl-go/akgl/generated"
)

// ErrInvalid matches, by [errors.Is], the errors that report an unusable body,
// joint, shape or query.
var ErrInvalid = errors.New("physics: invalid input")

var errQuery = fmt.Errorf("%w: a query since the last step had a NaN or a negative size, and found nothing", ErrInvalid)

// An invalidField is a value that is out of range. The zero invalidField means none.
type invalidField struct {
	name     string
	value    float32
	expected string
}

func (f *invalidField) appendMessage(b []byte) []byte {
	b = append(append(b, f.name...), " is "...)
	b = strconv.AppendFloat(b, float64(f.value), 'g', -1, 32)
	return append(append(b, "; expected "...), f.expected...)
}

// A BodyError reports an actor that a step had to leave out. It matches
// [ErrInvalid]. So that failing allocates nothing, each Space owns one and
// rewrites it: copy the value to keep it.
type BodyError struct {
	Actor generated.ActorHandle
	// The type, name and slot of the actor's owner, or of the actor if it has none.
	typeName   string
	objectName []byte // a view of the pool's; empty if it has none
	slot       uint32
	invalidField
}

// AppendMessage appends the text of Error without allocating.
func (e *BodyError) AppendMessage(b []byte) []byte {
	if len(e.objectName) > 0 {
		b = append(append(append(b, e.typeName...), ` "`...), e.objectName...)
		return e.appendMessage(append(b, `": `...))
	}
	return e.appendMessage(appendSubject(b, e.typeName, e.slot))
}

// Error names the actor, the field, its value and the expected range.
func (e *BodyError) Error() string { return string(e.AppendMessage(nil)) }

// Is reports whether target is [ErrInvalid].
func (e *BodyError) Is(target error) bool { return target == ErrInvalid }

// A JointError is a [BodyError] for a joint. Joint is the zero handle if the
// joint could not be added.
type JointError struct {
	Joint JointHandle
	invalidField
}

// AppendMessage appends the text of Error without allocating.
func (e *JointError) AppendMessage(b []byte) []byte {
	if e.Joint == (JointHandle{}) {
		return e.appendMessage(append(b, "adding a joint: "...))
	}
	return e.appendMessage(appendSubject(b, "PhysicsJoint", e.Joint.Slot))
}

// Error names the joint, the field, its value and the expected range.
func (e *JointError) Error() string { return string(e.AppendMessage(nil)) }

// Is reports whether target is [ErrInvalid].
func (e *JointError) Is(target error) bool { return target == ErrInvalid }

func appendSubject(b []byte, typeName string, slot uint32) []byte {
	b = append(append(b, typeName...), " in slot "...)
	return append(strconv.AppendUint(b, uint64(slot), 10), ": "...)
}

type settingsError struct{ invalidField }

func (e *settingsError) AppendMessage(b []byte) []byte { return e.appendMessage(b) }
func (e *settingsError) Error() string                 { return string(e.AppendMessage(nil)) }
func (e *settingsError) Is(target error) bool          { return target == ErrSettings }

var errRunaway = fmt.Errorf("%w: a rigid body's velocity grew beyond 1e15 and was reset; expected less extreme masses, sizes and forces", ErrInvalid)
