package simulation

import (
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const facingMask = generated.ActorStateLeft | generated.ActorStateRight | generated.ActorStateUp | generated.ActorStateDown

// Steer returns velocity accelerated toward direction for one tick, by a's
// character, and sets a's State to match. With no character it changes nothing.
func (s *Simulation[Context]) Steer(a *generated.Actor, velocity, direction geom.Vec2) geom.Vec2 {
	character := s.config.Pools.Character.Get(a.Character)
	if character == nil {
		return velocity
	}
	a.State.Remove(generated.ActorStateMoving)
	if direction != (geom.Vec2{}) {
		a.State = a.State&^facingMask | getFacing(direction) | generated.ActorStateMoving
	}
	if direction.LenSq() > 1 {
		direction = direction.Unit()
	}
	target := direction.Scale(character.Speed)
	change, maxChange := target.Sub(velocity), float32(character.Acceleration*s.dt)
	if character.Acceleration <= 0 || change.Len() <= maxChange {
		return target
	}
	return velocity.AddScaled(change.Unit(), maxChange)
}

// getFacing returns the nearest of the four facings; a diagonal is horizontal.
func getFacing(direction geom.Vec2) generated.ActorState {
	switch horizontal := max(direction.X, -direction.X); {
	case direction.Y > horizontal:
		return generated.ActorStateDown
	case -direction.Y > horizontal:
		return generated.ActorStateUp
	case direction.X < 0:
		return generated.ActorStateLeft
	}
	return generated.ActorStateRight
}
