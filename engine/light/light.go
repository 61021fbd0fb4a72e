// Package light draws ambient, point and cone lights, with soft shadows from the
// map and from bodies.
//
// Lights are added anew in each frame. [System.Draw] sums them in a light map, and
// multiplies everything under it by that. They are visual, and no tick sees them.
//
//	lights.Ambient = geom.RGB(0x202838)
//	lights.Add(light.Light{Pos: torch, Radius: 200, Color: geom.RGB(0xffc080), ShadowMask: LayerWall})
//	lights.Draw(d)
package light

import (
	"cmp"
	_ "embed"
	"fmt"
	"image"
	"math"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:embed light.frag
var shaderCode []byte

// A Light shines from a point. Only Radius is needed.
type Light struct {
	Pos geom.Vec2
	// Radius is the distance at which it has faded to nothing.
	Radius float32
	// Color is white if it is zero. Its alpha dims it.
	Color geom.Color
	// Intensity multiplies Color, up to 16. Zero means 1. The sum of all lights saturates at white.
	Intensity float32
	// Cone, unless it is zero, confines the light to that full angle about Direction, in radians.
	Direction, Cone float32
	// ShadowMask is the collision layers whose tiles and bodies cast shadows. Sensors cast none.
	ShadowMask uint32
	// SourceRadius is the size of the light's source, which sets the width of
	// the penumbra. Zero means 4; a negative value gives hard shadows.
	SourceRadius float32
}

const (
	maxIntensity        = 16
	defaultSourceRadius = 4
	defaultMapHeight    = 360
)

// Config describes a [System].
type Config struct {
	// MapHeight is the light map's height in pixels; its width follows from the
	// screen's shape. Zero means 360.
	MapHeight int
}

// A System collects and draws the lights of one view, up to engine.lights. Only [New] allocates.
type System struct {
	// Ambient is the light that is everywhere. It starts as black; its alpha is ignored.
	Ambient geom.Color
	// WallDepth is how far light fades into the map's solids, so that their faces show. It starts as 12.
	WallDepth float32

	services *system.Services
	lights   []Light
	counter  limit.Counter
	shader   *draw.Shader
	lightMap draw.Image
	// table has one row for each light: see light.frag.
	table   draw.Image
	headers []byte
	shadows shadowCaster
}

// New returns a System, which lasts until the game closes. Call it in Config.Load.
// It takes about 2 KiB of memory and 2 KiB of texture for each of engine.lights.
func New(g system.Host, config Config) (_ *System, err error) {
	services := g.GetServices()
	capacity := services.Limits.Lights
	s := &System{
		WallDepth: 12, services: services, lights: make([]Light, 0, capacity), headers: make([]byte, capacity*headerBytes),
		counter: limit.Counter{Key: "engine.lights", Unit: "lights", Capacity: capacity},
	}
	defer func() {
		if err != nil {
			s.lightMap.Free()
			s.table.Free()
		}
	}()
	height, screen := cmp.Or(config.MapHeight, defaultMapHeight), services.Screen()
	if s.lightMap, err = services.Store.NewTarget(max(int(float32(height)*screen.X/screen.Y+0.5), 1), height); err != nil {
		return nil, fmt.Errorf("the light map, with Config.MapHeight %d: %w", height, err)
	}
	if s.table, err = services.Store.NewTarget(headerTexels+angleCount, capacity); err != nil {
		return nil, fmt.Errorf("the shadow maps, with engine.lights %d: %w", capacity, err)
	}
	if s.shader, err = services.Store.NewShader("akgl's light shader", shaderCode); err != nil {
		return nil, err
	}
	s.shadows.initialize(capacity)
	services.WatchLimits(&s.counter)
	return s, nil
}

// Add adds a light to the next [System.Draw]. One beyond engine.lights is omitted
// and counted. So that they do not count, skip lights that are far outside
// draw.List.Visible. A light whose Radius is not positive is ignored.
func (s *System) Add(l Light) {
	if !(l.Radius > 0) {
		return
	}
	if len(s.lights) == cap(s.lights) {
		_ = s.counter.Refuse() // The engine reports the counter.
		return
	}
	s.lights = append(s.lights, l)
}

// Draw lights what is under it, on the list's layer and through its view, and
// forgets the lights. Call it once in Config.Draw. It takes a quad for each visible
// light, one more, and two batches.
func (s *System) Draw(d *draw.List) {
	s.counter.SetUsed(len(s.lights))
	visible, lights := d.Visible(), s.lights[:0]
	for _, l := range s.lights {
		if visible.Clamp(l.Pos).Sub(l.Pos).LenSq() < l.Radius*l.Radius {
			l.Color, l.Intensity = cmp.Or(l.Color, geom.RGB(0xffffff)), cmp.Or(l.Intensity, 1)
			l.SourceRadius = max(cmp.Or(l.SourceRadius, defaultSourceRadius), 0)
			lights = append(lights, l)
		}
	}
	s.lights = s.lights[:0]
	s.shadows.castShadows(s.services, lights)
	s.uploadTable(lights)

	view, screen := d.View(), d.Size()
	toMapScale := geom.V(s.lightMap.Size().X/screen.X, s.lightMap.Size().Y/screen.Y)
	d.DrawTo(s.lightMap, func() {
		d.Clear(geom.Color{R: s.Ambient.R, G: s.Ambient.G, B: s.Ambient.B, A: 255})
		d.SetShader(s.shader)
		d.SetFilter(draw.Nearest)
		d.SetBlend(draw.Additive)
		for i := range lights {
			l := &lights[i]
			getCorner := func(x, y float32) geom.Vec2 {
				return view.ToScreen(l.Pos.AddScaled(geom.V(x, y), l.Radius), screen).Mul(toMapScale)
			}
			d.Quad(s.table.Sub(image.Rect(0, i, s.table.Width(), i+1)), getCorner(-1, -1), getCorner(1, -1), getCorner(-1, 1), l.Color)
		}
	})
	defer d.Restore(d.State())
	d.Screen()
	d.SetShader(nil)
	d.SetFilter(draw.Linear)
	d.SetBlend(draw.Multiply)
	d.Stretch(s.lightMap, geom.Rect{W: screen.X, H: screen.Y}, geom.RGB(0xffffff))
}

// A row of the table starts with this many texels of the light's parameters.
const (
	headerTexels = 3
	headerBytes  = 4 * headerTexels
)

func (s *System) uploadTable(lights []Light) {
	for i := range lights {
		l, header := &lights[i], s.headers[i*headerBytes:]
		turns := float64(l.Direction) / (2 * math.Pi)
		cone, hasShadows := float32(1), float32(0)
		if l.Cone > 0 {
			cone = l.Cone / (2 * math.Pi)
		}
		if l.ShadowMask != 0 {
			hasShadows = 1
			s.table.Sub(image.Rect(headerTexels, i, headerTexels+angleCount, i+1)).Write(s.shadows.encodeRow(i, l), 4*angleCount)
		}
		encodeTexel(header[0:], float32(turns-math.Floor(turns)), cone)
		encodeTexel(header[4:], l.SourceRadius/l.Radius, s.WallDepth/l.Radius)
		encodeTexel(header[8:], l.Intensity/maxIntensity, hasShadows)
	}
	s.table.Sub(image.Rect(0, 0, headerTexels, len(lights))).Write(s.headers, headerBytes)
}

// encodeTexel stores two numbers from 0 to 1, in 16 bits each.
func encodeTexel(texel []byte, first, second float32) {
	a, b := quantize(first), quantize(second)
	texel[0], texel[1], texel[2], texel[3] = byte(a>>8), byte(a), byte(b>>8), byte(b)
}

func quantize(x float32) uint32 {
	if !(x > 0) {
		return 0
	}
	if x >= 1 {
		return math.MaxUint16
	}
	return uint32(x*math.MaxUint16 + 0.5)
}
