package physics

import (
	"errors"

	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Settings are the forces of a world.
type Settings struct {
	// Gravity accelerates dynamic and rigid bodies, in pixels per second squared.
	// Floors are the surfaces that face against it.
	Gravity geom.Vec2
	// Fall pulls dynamic 3D bodies down to elevation 0, in the same unit.
	Fall float32
	// MaxSlope is the steepest floor, from 0 to 1.55 radians. 0 means 50 degrees.
	MaxSlope float32
}

// ErrSettings matches, by [errors.Is], the errors that report unusable Settings
// or an unusable Config.
var ErrSettings = errors.New("physics: invalid settings")

// findInvalidField returns the first field that is out of range, or the zero invalidField.
func (s Settings) findInvalidField() invalidField {
	if !(s.MaxSlope >= 0 && s.MaxSlope <= 1.55) {
		return invalidField{"physics.max_slope", s.MaxSlope, "0 to 1.55 radians (45° is 0.785)"}
	}
	return findOutOfRange([]namedValue{{"physics.gravity X", s.Gravity.X}, {"physics.gravity Y", s.Gravity.Y}, {"physics.fall", s.Fall}}, nil)
}

func (s *Space) validateSettings(settings Settings) ValidationError {
	if s.settingsError.invalidField = settings.findInvalidField(); s.settingsError.name != "" {
		return &s.settingsError
	}
	return nil
}

// Settings returns the forces now in effect.
func (s *Space) Settings() Settings {
	if _, stored := s.world.Forces.First(); stored != nil && Settings(*stored).findInvalidField().name == "" {
		return Settings(*stored)
	}
	return s.settings
}

// SetSettings changes the forces. The new ones are part of the world, so saves,
// snapshots and hashes include them. For unusable ones it returns an error
// matching [ErrSettings].
func (s *Space) SetSettings(settings Settings) error {
	if err := s.validateSettings(settings); err != nil {
		return err
	}
	s.world.Forces.Clear()
	_, forces, err := s.world.Forces.Spawn()
	if err == nil {
		*forces = generated.Forces(settings)
	}
	return err
}
