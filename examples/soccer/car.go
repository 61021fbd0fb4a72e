package main

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Units are pixels, seconds and radians.
const (
	chassisMass, wheelMass = 10, 1.5
	carMass                = chassisMass + 2*wheelMass

	driveSpeed, boostSpeed = 400, 620
	driveTorque            = 130_000 // of each wheel
	brakeTorque            = 40_000
	boostAcceleration      = 1500
	airAcceleration        = 500
	boostPitch             = 0.8 // how far boosting in the air raises the nose
	jumpSpeed              = 560
	flipSpeed              = 330
	flipTicks              = 24
	fuelUseRate            = 0.75
	fuelRefillRate         = 0.45
	minBoostFuel           = 0.2 // needed to start a boost
)

// controls is one tick's input for a car, from a player or from the bot.
type controls struct {
	drive       float32
	jump, boost bool
}

func readControls(player *input.Player) controls {
	return controls{player.Axis(AxisDrive), player.Pressed(ActionJump), player.Held(ActionBoost)}
}

func defineColliders(space *physics.Space) error {
	_, err := space.DefineConcave("chassis", art.ChassisPolygon[:])
	return err
}

func (t Team) getLayer() uint32 { return [...]uint32{LayerBlue, LayerOrange}[t] }

// spawnCar spawns a chassis, and two wheels on sprung, motorized wheel joints.
func (w *World) spawnCar(g *engine.Game, team Team) error {
	h, car, err := w.Car.Spawn()
	if err != nil {
		return err
	}
	car.Team, car.Facing = team, team.getAttackDirection()
	initPart := func(a *engine.Actor, c physics.Collider, mass, friction float32) {
		a.Body = physics.Rigid(c)
		a.Body.Layers, a.Body.Mask, a.Body.Mass, a.Body.Friction = team.getLayer(), physics.All&^team.getLayer(), mass, friction
	}
	chassis := w.Car.Actor(h)
	placeSprite(g, chassis, carSprites[team], geom.V(-360*car.Facing, -art.AxleDrop-art.WheelRadius), drawBodies)
	initPart(chassis, physics.Defined("chassis"), chassisMass, 0.1)
	for i, x := range [...]float32{-art.AxleOffset, art.AxleOffset} {
		wheelHandle, wheel, err := w.Actor.Spawn()
		if err != nil {
			return err
		}
		placeSprite(g, wheel, "wheel", chassis.Pos.Add(geom.V(x, art.AxleDrop)), drawWheels)
		initPart(wheel, physics.Circle(art.WheelRadius), wheelMass, 1.5)
		axleHandle, axle, err := g.Physics.AddWheelJoint(w.Car.ActorHandle(h), wheelHandle, wheel.Pos, geom.V(0, 1))
		if err != nil {
			return err
		}
		axle.Hertz, axle.DampingRatio, axle.LimitEnabled, axle.Lower, axle.Upper = 7, 0.8, true, -6, 4
		car.Wheels[i], car.Axles[i] = wheelHandle, axleHandle
	}
	return nil
}

// Update applies the controls of the car's player, or of the bot.
func (c *Car) Update(g *engine.Game, w *World, self CarHandle) error {
	match, chassis := w.getMatch(), w.Car.Actor(self)
	var in controls
	switch {
	case match.Phase == PhaseKickoff:
	case match.Human[c.Team]:
		in = readControls(g.Input.Player(int(c.Team)))
	case match.Phase == PhaseTitle || match.Phase == PhasePlaying:
		in = w.computeBotControls(self, g.Tick())
	}
	if in.drive != 0 && c.FlipTicks == 0 {
		c.Facing = float32(math.Copysign(1, float64(in.drive)))
	}
	chassis.FlipX = c.Facing < 0
	grounded := c.isGrounded(g, w, chassis)
	c.applyBoost(g, w, chassis, in.boost)
	c.driveWheels(g, in.drive)
	if grounded {
		c.CanFlip, c.FlipTicks = true, 0
	} else {
		c.steerInAir(g, chassis, in.drive)
	}
	switch {
	case in.jump && grounded:
		c.addVelocity(w, chassis, geom.V(0, -jumpSpeed))
	case in.jump && c.CanFlip:
		c.CanFlip, c.FlipTicks = false, flipTicks
		c.addVelocity(w, chassis, geom.V(in.drive*flipSpeed, -flipSpeed-max(chassis.Vel.Y, 0)))
	}
	return nil
}

// isGrounded reports whether the car is upright, with a wheel on something.
func (c *Car) isGrounded(g *engine.Game, w *World, chassis *engine.Actor) bool {
	if _, cos := geom.Sincos(chassis.Angle); cos < 0.6 {
		return false
	}
	for _, h := range c.Wheels {
		wheel := w.Actor.Get(h)
		if _, ok := g.Physics.Circle(wheel.Pos.Add(geom.V(0, 7)), art.WheelRadius-4, physics.Filter{Mask: wheel.Body.Mask}); ok {
			return true
		}
	}
	return false
}

func (c *Car) driveWheels(g *engine.Game, drive float32) {
	speed, torque := drive*driveSpeed, float32(driveTorque)
	if c.Boosting {
		speed = c.Facing * boostSpeed
	} else if drive == 0 {
		torque = brakeTorque
	}
	for _, h := range c.Axles {
		axle := g.Physics.GetJoint(h)
		axle.MotorSpeed, axle.MaxMotorForce = speed/art.WheelRadius, torque
	}
}

func (c *Car) applyBoost(g *engine.Game, w *World, chassis *engine.Actor, held bool) {
	if c.Boosting = held && (c.Fuel >= minBoostFuel || c.Boosting && c.Fuel > 0); !c.Boosting {
		c.Fuel = min(c.Fuel+float32(fuelRefillRate*g.DT()), 1)
		return
	}
	c.Fuel = max(c.Fuel-float32(fuelUseRate*g.DT()), 0)
	forward := geom.Polar(c.Facing, chassis.Angle)
	if chassis.Vel.Dot(forward) < boostSpeed {
		chassis.Body.Force = forward.Scale(carMass * boostAcceleration)
	}
	for range 2 {
		vel := geom.V(g.Random.Between(-50, 50), g.Random.Between(-50, 50)).AddScaled(forward, -220)
		w.emitSpark(chassis.Pos.AddScaled(forward, g.Random.Between(-58, -46)), vel, g.Random.Between(0.15, 0.45), art.TeamColors[c.Team])
	}
}

// steerInAir spins a flipping car, and otherwise rotates it toward upright, so
// that it never stays on its roof.
func (c *Car) steerInAir(g *engine.Game, chassis *engine.Actor, drive float32) {
	if chassis.Vel.X*drive < driveSpeed {
		chassis.Body.Force.X += float32(drive * (carMass * airAcceleration))
	}
	if c.FlipTicks > 0 {
		c.FlipTicks--
		chassis.AngularVel = c.Facing * (2 * math.Pi * tickRate / flipTicks)
		return
	}
	targetAngle := float32(0)
	if c.Boosting {
		targetAngle = -c.Facing * boostPitch
	}
	angleError := geom.Atan2(geom.Sincos(float32(targetAngle) - chassis.Angle))
	chassis.AngularVel += float32((float32(9*angleError) - chassis.AngularVel) * 0.35)
}

// addVelocity changes the velocity of the chassis and both wheels.
func (c *Car) addVelocity(w *World, chassis *engine.Actor, change geom.Vec2) {
	for _, a := range [...]*engine.Actor{chassis, w.Actor.Get(c.Wheels[0]), w.Actor.Get(c.Wheels[1])} {
		a.Vel = a.Vel.Add(change)
	}
}
