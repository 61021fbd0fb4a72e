package physics

import "github.com/akgl-go/akgl/engine/physics/internal/kernel"

// UsePortableKernels makes s run the kernels that other processors do.
func (s *Space) UsePortableKernels() { s.pipeline.mode = kernel.Portable }
