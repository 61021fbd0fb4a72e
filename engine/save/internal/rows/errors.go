package rows

import "fmt"

// A ValueError is a value that cannot be saved or loaded.
type ValueError struct {
	Path string // the field, as ".body.shape"

	format string
	args   []any
}

// Errorf returns a ValueError whose cause is formatted only when it is read, since
// most are merely counted.
func Errorf(format string, args ...any) *ValueError { return &ValueError{format: format, args: args} }

// Cause says what is wrong.
func (f *ValueError) Cause() string { return fmt.Sprintf(f.format, f.args...) }

func (f *ValueError) prependField(field string) *ValueError {
	f.Path = "." + field + f.Path
	return f
}
