//go:build !unix

package dev

import "os/exec"

// cancelWithChildren leaves cmd as it is: on Windows, Ctrl+C reaches every
// process of the console.
func cancelWithChildren(*exec.Cmd) {}
