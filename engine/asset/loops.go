package asset

// endLevelLoops stops the loops of the sounds that next does not keep, and passes
// those of the others to the new level. It leaves permanent sounds alone.
func (m *Manager) endLevelLoops(next *Loader) {
	for _, sound := range m.sounds {
		switch {
		case !next.isAvailable(sound.entry):
			sound.value.Unload()
		case !sound.permanent:
			sound.value.InheritLoops()
		}
	}
}
