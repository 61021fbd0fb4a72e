// Package pattern defines the bullets that the flower fires in each tick of
// each wave.
//
// Every pattern is defined in velocity space: its bullets all start at the same
// point, so it keeps its shape as it expands.
//
// A product that is then added to is written float32(a*b), so that no processor
// fuses the two and a replay plays the same everywhere.
package pattern

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Seed holds the spawn parameters of one bullet.
type Seed struct {
	Vel    geom.Vec2
	Curl   float32 // radians a tick
	Radius float32
	Color  geom.Color
}

// MaxSeeds is the maximum number of bullets fired in one tick.
const MaxSeeds = 4096

// A Wave is one part of the fight.
type Wave struct {
	Name   string
	Health int32 // the shots that end it
	Color  geom.Color
	// Fire appends the bullets of one tick. The ship lies at the angle aim.
	Fire func(out []Seed, tick int, aim float32) []Seed
}

// Waves is the whole fight, in order.
var Waves = [...]Wave{
	{"Dew", 150, geom.RGB(0x6fd8ff), fireDew},
	{"Ferns", 190, geom.RGB(0x7dffa8), fireFerns},
	{"Lotus", 210, geom.RGB(0xff8ad0), fireLotus},
	{"Full bloom", 280, geom.RGB(0xffc860), fireBloom},
}

const (
	twoPi = 2 * math.Pi
	// Multiples of the golden angle never coincide, as in a sunflower's seeds.
	goldenAngle = 2.39996323
)

// fractionOf returns i/n of a whole.
func fractionOf(i, n int, whole float32) float32 { return float32(whole * float32(i) / float32(n)) }

func sin(angle float32) float32 {
	s, _ := geom.Sincos(angle)
	return s
}

// Hue returns a bright color for the hue h, which cycles through red, green and
// blue from 0 to 1.
func Hue(h float32, alpha uint8) geom.Color {
	channel := func(peak float32) uint8 { return uint8(160 + float32(94*sin(float32(twoPi*(h-peak+0.25))))) }
	return geom.Color{R: channel(0), G: channel(1.0 / 3), B: channel(2.0 / 3), A: alpha}
}

// fireDew fires strings of beads that hang in arcs, each ring across the gaps of
// the last.
func fireDew(out []Seed, tick int, _ float32) []Seed {
	const intervalTicks, arcs, beads = 62, 9, 17
	if tick%intervalTicks != 0 {
		return out
	}
	ring := tick / intervalTicks
	for arc := range arcs {
		for i := range beads {
			along := fractionOf(i, beads-1, 1)
			sag := sin(float32(along * math.Pi))
			angle := fractionOf(arc, arcs, twoPi) + fractionOf(ring, 1, 0.4) + float32(along*0.35)
			out = append(out, Seed{
				Vel:    geom.Polar(72+float32(8*sag), angle),
				Radius: 2 + float32(2*sag),
				Color:  Hue(0.52+fractionOf(ring%3, 3, 0.22)+float32(0.06*sag), 255),
			})
		}
	}
	return out
}

// fireFerns fires fronds that curl alternately left and right.
func fireFerns(out []Seed, tick int, aim float32) []Seed {
	const intervalTicks, fronds, leaves, dots = 60, 8, 8, 9
	if tick%intervalTicks != 0 {
		return fireThorns(out, tick, aim)
	}
	ring := tick / intervalTicks
	side := float32(ring%2*2 - 1)
	for frond := range fronds {
		heading := fractionOf(2*frond+ring%2, 2*fronds, twoPi) + fractionOf(ring, 1, 0.11)
		for leaf := range leaves {
			along := fractionOf(leaf, leaves, 1)
			stem := geom.V(62+float32(24*along), float32(7*side*along*along))
			width := 9 * sin(float32(2.3*along)+0.7)
			for i := -dots; i <= dots; i++ {
				ribFraction := fractionOf(max(i, -i), dots, 1)
				rib := geom.V(float32(0.55*width*ribFraction*ribFraction), fractionOf(i, dots, width)).Rotate(0.6 * side * along)
				out = append(out, Seed{
					Vel: stem.Add(rib).Rotate(heading), Curl: 0.0014 * side, Radius: 2.1 - ribFraction,
					Color: Hue(0.33+fractionOf(ring%2, 1, 0.14)-float32(0.14*ribFraction), 240),
				})
			}
		}
	}
	return out
}

// fireLotus fires rings of petals, each of three outlines, one inside another.
func fireLotus(out []Seed, tick int, aim float32) []Seed {
	const intervalTicks, petals, outlines, dots = 66, 12, 3, 72
	if tick%intervalTicks != 0 {
		return fireThorns(out, tick, aim)
	}
	ring := tick / intervalTicks
	for petal := range petals {
		heading := fractionOf(2*petal+ring%2, 2*petals, twoPi) + fractionOf(ring, 1, 0.07)
		for outline := range outlines {
			size := 1 - fractionOf(outline, outlines, 0.85)
			for i := range dots {
				s, c := geom.Sincos(fractionOf(i, dots, twoPi))
				edge := geom.V(float32(9*c)+5, float32(s*(1-float32(0.6*c)))*5.5).Scale(size)
				out = append(out, Seed{
					Vel: edge.Add(geom.V(56, 0)).Rotate(heading), Radius: 1.3,
					Color: Hue(0.8+fractionOf(outline, outlines, 0.3)+float32(0.06*c)+fractionOf(ring%2, 1, 0.08), 190),
				})
			}
		}
	}
	return out
}

// fireBloom fires whole flowers, spaced by the golden angle.
func fireBloom(out []Seed, tick int, aim float32) []Seed {
	const intervalTicks, dots = 5, 390
	if tick%intervalTicks != 0 {
		return fireThorns(out, tick, aim)
	}
	n := tick / intervalTicks
	center := geom.Polar(46, fractionOf(n, 1, goldenAngle))
	petals, hue := 5+n%3, fractionOf(n%34, 34, 0.55)+0.6
	for i := range dots {
		angle := fractionOf(i, dots, twoPi)
		lobe := sin(fractionOf(petals, 2, angle))
		size, tint := 0.6+float32(3.6*max(lobe, -lobe)), hue
		if i%3 == 0 { // An inner flower.
			size, tint = float32(size*0.5), hue+0.2
		}
		out = append(out, Seed{Vel: center.Add(geom.Polar(size, angle+float32(n%7))), Radius: 1.2, Color: Hue(tint, 170)})
	}
	return out
}

// fireThorns fires a few large bullets straight at the ship, to keep it moving.
func fireThorns(out []Seed, tick int, aim float32) []Seed {
	if tick%150 != 149 {
		return out
	}
	for i := range 4 {
		out = append(out, Seed{Vel: geom.Polar(130-fractionOf(i, 1, 7), aim), Radius: 5.5 - fractionOf(i, 1, 1), Color: geom.RGB(0xff5040)})
	}
	return out
}
