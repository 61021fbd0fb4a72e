package main

import (
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// computeBotControls returns the bot's input for a car. It depends only on the
// world and the tick, and changes neither.
func (w *World) computeBotControls(h CarHandle, tick uint64) controls {
	const leadSeconds, reactionTicks = 0.15, 6
	car, chassis, ball := w.Car.Get(h), w.Car.Actor(h), w.getBall()
	// The offset is mirrored so that +X is toward the opponent's goal.
	direction := car.Team.getAttackDirection()
	offset := ball.Pos.Sub(chassis.Pos).AddScaled(ball.Vel.Sub(chassis.Vel), leadSeconds).Mul(geom.V(direction, 1))
	height, isOnGround := -offset.Y, chassis.Pos.Y > -45
	canReact := (tick+3*uint64(car.Team))%reactionTicks == 0
	// Each bot retreats for a part of every few seconds. The periods differ, so two
	// bots do not push against each other indefinitely.
	isRetreating := tick%(230+47*uint64(car.Team)) < 30 && chassis.Vel.LenSq() < 150*150

	var in controls
	switch {
	case offset.X < -art.BallRadius && (isOnGround || height < 0):
		// Drive back past the ball, jumping over it if it is low.
		in.drive, in.boost = -direction, offset.X < -260 && isOnGround
		in.jump = isOnGround && offset.X > -130 && height < 70
	case isRetreating:
		in.drive = -direction
	case height > 230 && isOnGround:
		// Wait behind the point where the ball will come down.
		in.drive = direction * min(max((offset.X-110)/60, -1), 1)
	default:
		in.drive, in.boost = direction, offset.X > 40 && (isOnGround && height < 60 || !isOnGround && height > 30)
		isNear := offset.LenSq() < 95*95
		in.jump = canReact && (isOnGround && height > 70 && offset.X < 150 || !isOnGround && isNear && car.CanFlip)
	}
	return in
}
