//go:build !amd64 || purego

package kernel

import "errors"

var errNoVectorCode = errors.New("kernel: this build has no vector code; expected the Mode from DetectMode")

// DetectMode returns the fastest Mode that the processor supports.
func DetectMode() Mode { return Portable }
