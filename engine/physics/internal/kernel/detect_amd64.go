//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// DetectMode returns the fastest Mode that the processor supports.
func DetectMode() Mode { return Mode(cpu.X86.HasAVX2) }
