package narrowphase

import (
	"errors"

	"github.com/akgl-go/akgl/internal/errwarm"
)

var (
	// ErrInvalid matches, by [errors.Is], every error that reports bad input.
	ErrInvalid = errors.New("narrowphase: invalid input")
	// ErrNoConvergence reports that a query reached its iteration limit before
	// converging. The result returned with it is the best estimate.
	ErrNoConvergence = errors.New("narrowphase: no convergence, so the result is an estimate; raise arenas.narrowphase.max_iterations in akgl.yaml (Options.MaxIterations), or Options.Tolerance")
)

// An inputError identifies an invalid input. It is a small constant, so it
// converts to an error without allocating.
type inputError uint8

const (
	errMissingShape inputError = iota
	errInvalidSize
	errInvalidPoints
	errInvalidSupport
	errInvalidPosition
	errInvalidRotation
	errInvalidMotion
	errInvalidTolerance
)

func (e inputError) Error() string {
	const outOfRange = "NaN, infinite or out of range; expected "
	return ErrInvalid.Error() + ": " + [...]string{
		errMissingShape:     "a body is nil or has no shape; expected a body from Sphere, Box or another constructor, then At",
		errInvalidSize:      "a radius, half-height or half-extent is negative, " + outOfRange + "0 to 1e300",
		errInvalidPoints:    "a hull has no points, or a coordinate that is " + outOfRange + "at least one point, with coordinates from -1e300 to 1e300",
		errInvalidSupport:   "a custom support function is nil, or returned an invalid point; expected a finite point on its shape",
		errInvalidPosition:  "a position is " + outOfRange + "coordinates from -1e300 to 1e300",
		errInvalidRotation:  "a rotation is all zeros, " + outOfRange + "a nonzero quaternion up to 1e300 (the identity is Quat{W: 1})",
		errInvalidMotion:    "a motion is " + outOfRange + "components from -1e300 to 1e300",
		errInvalidTolerance: "Options.Tolerance is negative, " + outOfRange + "0 to 1e300",
	}[e]
}

func (e inputError) Is(target error) bool { return target == ErrInvalid }

var warmErrors = errwarm.Func(errMissingShape)
