// Package localizedgame is a world with a strings: block, for the engine's tests.
package localizedgame

//go:generate go tool akglgen
