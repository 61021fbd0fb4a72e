// Package patched is a later version of the save benchmark's schema.
package patched

//go:generate go run github.com/akgl-go/akgl/cmd/akglgen
