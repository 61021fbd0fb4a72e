// Package art paints Axle League's images and synthesizes its sounds. The game's
// colliders use its dimensions, so the two always agree.
package art

import "github.com/akgl-go/akgl/narrowphase/geom"

// Dimensions, in pixels. The world's origin is on the floor, at midfield.
const (
	Width, Height = 1280, 720
	FloorDepth    = 70 // the visible part of the ground
	StadiumMargin = 16 // beyond the screen, for camera shake
	SpriteScale   = 2  // image pixels per world pixel

	CeilingHeight = 590
	Chamfer       = 110 // of the upper corners
	GoalLine      = 535
	GoalHeight    = 190
	GoalDepth     = 95

	BallRadius              = 30
	WheelRadius             = 14
	AxleOffset, AxleDrop    = 28, 13 // from the origin of the chassis
	BrickWidth, BrickHeight = 18, 35
	LanternRadius           = 15
	SignWidth, SignHeight   = 150, 46
)

// Screen is the visible part of the world.
var Screen = geom.R(-Width/2, FloorDepth-Height, Width, Height)

// ChassisPolygon is a car's collider. It is symmetric, so that a car can reverse
// its facing in place, and its sloped ends lift the ball.
var ChassisPolygon = [...]geom.Vec2{
	{X: -50, Y: 13}, {X: -50, Y: 5}, {X: -42, Y: -6}, {X: -26, Y: -10}, {X: -13, Y: -23},
	{X: 13, Y: -23}, {X: 26, Y: -10}, {X: 42, Y: -6}, {X: 50, Y: 5}, {X: 50, Y: 13},
}

// The colors that the images and the game's effects share.
var (
	White        = geom.RGB(0xffffff)
	LanternColor = geom.RGB(0xffc857)
	TeamColors   = [...]geom.Color{geom.RGB(0x2fa8ff), geom.RGB(0xff7a2f)}
)
