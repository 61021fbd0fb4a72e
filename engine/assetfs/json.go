package assetfs

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"
)

// WrapJSONError turns an error from decoding text, the whole of the named file,
// into an [*Error] that gives the line.
func WrapJSONError(name string, text []byte, err error) error {
	getLine := func(offset int64) int {
		return 1 + bytes.Count(text[:min(max(offset, 0), int64(len(text)))], []byte{'\n'})
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Errorf(name, getLine(e.Offset-1), "not valid JSON: %w", err)
	}
	if errors.Is(err, io.EOF) {
		return Errorf(name, 0, "not valid JSON: the file is empty")
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return Errorf(name, getLine(e.ByteOffset), "not valid JSON: %w", e.Err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field != "" {
		return Errorf(name, getLine(e.Offset), "%q cannot be a JSON %s", strings.ToLower(e.Field), e.Value)
	} else if ok {
		return Errorf(name, getLine(e.Offset), "did not expect a JSON %s", e.Value)
	}
	return wrapFileError(name, err)
}
