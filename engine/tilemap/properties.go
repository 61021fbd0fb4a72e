package tilemap

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/tiled"
)

// An optionalBool is a bool property that may be absent.
type optionalBool uint8

const (
	unset optionalBool = iota
	off
	on
)

// collisionProperties is the collision settings of one element.
type collisionProperties struct {
	solid, oneWay, sensor optionalBool
	layers                uint32 // 0 if unset
}

// inheritFrom returns t, with its unset fields taken from an enclosing element.
func (t collisionProperties) inheritFrom(enclosing collisionProperties) collisionProperties {
	return collisionProperties{cmp.Or(t.solid, enclosing.solid), cmp.Or(t.oneWay, enclosing.oneWay), cmp.Or(t.sensor, enclosing.sensor), cmp.Or(t.layers, enclosing.layers)}
}

func (b *builder) setError(err error) { b.err = cmp.Or(b.err, err) }

func (b *builder) parseOptionalBool(p *tiled.Property) optionalBool {
	switch v, ok := p.Bool(); {
	case p == nil:
		return unset
	case !ok:
		b.setError(p.Errorf("the value is %.40q; expected true or false", p.Value))
	case v:
		return on
	}
	return off
}

func (b *builder) readCollisionProperties(ps tiled.Properties) collisionProperties {
	t := collisionProperties{b.parseOptionalBool(ps.Get("solid")), b.parseOptionalBool(ps.Get("one_way")), b.parseOptionalBool(ps.Get("sensor")), b.parseLayerMask(ps.Get("collision_layer"))}
	if t.oneWay == on || t.sensor == on {
		t.solid = cmp.Or(t.solid, on)
	}
	return t
}

// parseLayerMask reads comma-separated collision layer names, or an integer bit
// mask.
func (b *builder) parseLayerMask(p *tiled.Property) (parseLayerMask uint32) {
	if v, ok := p.Number(); ok && v >= 0 && v <= math.MaxUint32 && v == math.Trunc(v) {
		return uint32(v)
	}
	cached := b.config.CollisionLayers
	for name := range strings.FieldsFuncSeq(p.Text(), func(r rune) bool { return r == ',' }) {
		i := slices.IndexFunc(cached, func(layer string) bool { return tiled.MatchNames(layer, name) })
		if i < 0 {
			b.setError(p.Errorf("%.40q is not one of the game's collision layers %q; declare it in akgl.yaml", strings.TrimSpace(name), cached))
			return 0
		}
		parseLayerMask |= 1 << i
	}
	return parseLayerMask
}
