// Package win32test calls the Windows API from tests.
package win32test

import "syscall"

// Call calls a function of a system library and returns its result.
//
//go:uintptrescapes
func Call(library, function string, args ...uintptr) uintptr {
	result, _, _ := syscall.NewLazyDLL(library + ".dll").NewProc(function).Call(args...)
	return result
}
