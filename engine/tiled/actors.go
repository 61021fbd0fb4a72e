package tiled

import (
	"cmp"
	"math"

	"github.com/akgl-go/akgl/engine/assetfs"
)

// MaxActorLayer is the highest layer that an actor can be on.
const MaxActorLayer = 31

// Perspective scales actors by their y coordinate between two horizontal lines.
// It comes from the map's properties near_y, near_scale, far_y and far_scale.
// The zero Perspective has a scale of 1 everywhere.
type Perspective struct{ NearY, NearScale, FarY, FarScale float32 }

// Scale returns the scale at y, clamped to the range between the two lines.
func (p Perspective) Scale(y float32) float32 {
	if p.NearY == p.FarY {
		return 1
	}
	t := min(max((y-p.FarY)/(p.NearY-p.FarY), 0), 1)
	return float32(p.FarScale*(1-t)) + float32(p.NearScale*t)
}

// Errorf returns an error that gives the property's file, line and name.
func (p *Property) Errorf(format string, args ...any) error {
	return assetfs.Errorf(p.File, p.Line, "property %q: "+format, append([]any{p.Name}, args...)...)
}

func (m *Map) readPerspective() error {
	var firstProperty *Property
	var values [4]float32
	var missing string
	for i, name := range []string{"near_y", "near_scale", "far_y", "far_scale"} {
		p := m.Properties.Get(name)
		v, ok := p.Number()
		switch {
		case p == nil:
			missing = name
		case !ok || math.Abs(v) > maxNumber:
			return p.Errorf("the value is %.40q; expected a number from -%[2]d to %[2]d", p.Value, maxNumber)
		case i&1 == 1 && v <= 0:
			return p.Errorf("the scale is %g; expected a number above 0", v)
		}
		firstProperty, values[i] = cmp.Or(firstProperty, p), float32(v)
	}
	m.Perspective = Perspective{values[0], values[1], values[2], values[3]}
	switch {
	case firstProperty != nil && missing != "":
		return firstProperty.Errorf("perspective needs near_y, near_scale, far_y and far_scale; add %s to the map", missing)
	case firstProperty != nil && m.Perspective.NearY == m.Perspective.FarY:
		return firstProperty.Errorf("near_y and far_y are both %g; expected different values", m.Perspective.NearY)
	}
	return nil
}

func (m *Map) assignActorLayers() error {
	var firstErr error
	read := func(ps Properties, fallback int) int {
		p := ps.Get("actor_layer")
		if v, ok := p.Number(); ok && v == math.Trunc(v) && v >= 0 && v <= MaxActorLayer {
			return int(v)
		} else if p != nil && firstErr == nil {
			firstErr = p.Errorf("the value is %.40q; expected an integer from 0 to %d", p.Value, MaxActorLayer)
		}
		return fallback
	}
	next := 0
	for _, layer := range m.Layers {
		next = read(layer.Properties, next)
		layer.ActorLayer = next
		for _, o := range layer.Objects {
			o.ActorLayer = read(o.Properties, next)
		}
		if layer.Kind == ObjectLayer {
			next = min(next+1, MaxActorLayer)
		}
	}
	return firstErr
}
