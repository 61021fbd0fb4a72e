package draw

// BloomSettings describe the glow that [List.Bloom] adds around bright pixels.
type BloomSettings struct {
	// Threshold is the brightness, from 0 to 1, above which a pixel glows.
	Threshold float32
	// Intensity multiplies the glow. At 1, the edge of a large white area adds white.
	Intensity float32
	// Radius is about how far the glow extends, in screen units.
	Radius float32
}

// A Bloom is a bloom effect. Its settings may change at any time.
type Bloom struct{ BloomSettings }

// A BloomRenderer is a [Renderer] that implements Batch.Bloom. Any other treats
// such a batch as an effect that changes nothing.
type BloomRenderer interface {
	// PrepareBloom compiles the effect, unless it is compiled already.
	PrepareBloom() error
}

// NewBloom returns a Bloom with a Threshold of 0.7, an Intensity of 1 and a
// Radius of 48. Call it while loading.
func (s *Store) NewBloom() (*Bloom, error) {
	if r, ok := s.renderer.(BloomRenderer); ok {
		if err := r.PrepareBloom(); err != nil {
			return nil, err
		}
	}
	return &Bloom{BloomSettings{Threshold: 0.7, Intensity: 1, Radius: 48}}, nil
}

// Bloom adds a glow around the bright pixels under it. It is ordered and
// clipped as [List.Effect] is. It does nothing if b is nil, or unless its
// Intensity and Radius are positive.
func (l *List) Bloom(b *Bloom) {
	if b != nil && b.Intensity > 0 && b.Radius > 0 {
		settings := b.BloomSettings
		settings.Radius *= l.pass.viewport.Scale
		l.addEffect(nil, settings)
	}
}
