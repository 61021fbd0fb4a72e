// Package generated holds the engine's own types and pools: [Actor], [Sprite],
// [SpriteSheet], [Character] and the rest.
//
// akglgen writes it from schema/builtin, with the same code that writes a
// game's pools. To change it, edit those files and run go generate here.
// A game does not call [NewWorld]: its own NewWorld does, with the [Limits]
// from its schema's engine block.
package generated

//go:generate go tool akglgen -builtin
