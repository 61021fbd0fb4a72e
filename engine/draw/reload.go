package draw

import "slices"

// SwapProgram exchanges the compiled code of two shaders of one [Store], so that
// s keeps its [Uniform] values and draws with other's code. It does nothing and
// returns false unless they declare the same uniforms. Call it between frames.
func (s *Shader) SwapProgram(other *Shader) bool {
	if !slices.Equal(s.source.Uniforms, other.source.Uniforms) {
		return false
	}
	s.id, other.id = other.id, s.id
	return true
}
