package locale

import "math"

// A Key identifies a string that has no placeholders. akglgen emits a constant for each.
type Key int32

// MaxParameters is the maximum number of different placeholders in one string.
const MaxParameters = 8

// A Message is a string's key with the values of its placeholders. It does not
// depend on the language, so a tick may make one for the view to format.
type Message struct {
	key       Key
	arguments [MaxParameters]Argument
}

// An Argument is the value of one placeholder.
type Argument struct {
	text   string
	number int64 // an integer, a Key, or the bits of a float64
}

// NewMessage is for generated code, whose With methods pass the arguments with
// the right types, in the order of [Template.Parameters].
func NewMessage(key Key, arguments ...Argument) Message {
	m := Message{key: key}
	copy(m.arguments[:], arguments)
	return m
}

// StringArgument returns the argument for a placeholder of type [TypeString].
func StringArgument(s string) Argument { return Argument{text: s} }

// IntArgument returns the argument for a placeholder of type [TypeInt].
func IntArgument(n int) Argument { return Argument{number: int64(n)} }

// FloatArgument returns the argument for a placeholder of type [TypeFloat].
func FloatArgument(x float64) Argument { return Argument{number: int64(math.Float64bits(x))} }

// KeyArgument returns the argument for a placeholder of type [TypeKey].
func KeyArgument(key Key) Argument { return Argument{number: int64(key)} }
