// Package cave is generated from a schema with an engine block, to test the
// emitted code as a game uses it.
package cave

//go:generate go tool akglgen

import "github.com/akgl-go/akgl/engine"

// Update loses one point of health.
func (e *Enemy) Update(*engine.Game, *World, EnemyHandle) error {
	e.Health--
	return nil
}
