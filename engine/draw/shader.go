package draw

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Shader is a game's own fragment shader, with the values of its uniforms.
type Shader struct {
	store  *Store
	id     ShaderID // zero once freed
	source ShaderSource
	values []float32
}

// NewShader compiles GLSL 4.10 code that defines
//
//	vec4 shade(vec2 uv)
//
// It returns the premultiplied color at uv, which runs from (0, 0) at the top
// left of the image or shape being drawn to (1, 1). The draw's tint multiplies
// the result. The code may use:
//
//	vec4 source(vec2 uv) // the image's premultiplied color; white for a shape
//	vec2 sourceSize()    // the image's size in pixels
//	vec2 position()      // this pixel's position, in the units it was drawn in
//
// Errors start with name and the line of code, as in "wave.frag:3:".
func (s *Store) NewShader(name string, code []byte) (*Shader, error) {
	source, floats, err := parseShader(name, string(code))
	if err != nil {
		return nil, err
	}
	id, err := s.shaders.allocate()
	if err != nil {
		return nil, err
	}
	shader := &Shader{store: s, id: id, source: source, values: make([]float32, floats)}
	if err := s.renderer.CreateShader(id, &shader.source); err != nil {
		s.shaders.release(id)
		return nil, err
	}
	s.usage.Shaders++
	return shader, nil
}

// Free frees the shader. Draws that use it are then drawn without a shader. Freeing
// twice is harmless.
func (s *Shader) Free() {
	if s.id != 0 {
		s.store.renderer.DeleteShader(s.id)
		s.store.shaders.release(s.id)
		s.store.usage.Shaders--
		s.id = 0
	}
}

// A Uniform is one of a shader's variables. Its value starts as zero, and is
// kept from frame to frame.
type Uniform struct {
	values        []float32
	sampler       bool
	mismatchError error // names the expected value; built while loading, so that frames do not allocate
}

// Uniform finds a uniform by name. Do it while loading.
func (s *Shader) Uniform(name string) (Uniform, error) {
	var names []string
	for _, u := range s.source.Uniforms {
		if u.Name == name {
			return Uniform{s.values[u.Offset:][:u.Floats()], u.Type == "sampler2D", s.mismatchError(u)}, nil
		}
		names = append(names, u.Name)
	}
	slices.Sort(names)
	return Uniform{}, fmt.Errorf("%s: there is no uniform %q; it declares [%s]", s.source.Name, name, strings.Join(names, ", "))
}

// ErrUniform matches the error from setting a uniform to a value of the wrong type or length.
var ErrUniform = errors.New("the value does not fit the uniform")

var errNoUniform = fmt.Errorf("%w: it is the zero Uniform; get it from Loader.Uniform or Shader.Uniform", ErrUniform)

func (s *Shader) mismatchError(u UniformSlot) error {
	suggestion := fmt.Sprintf("call SetUniform with one number for each component, which is %d", u.Floats())
	if u.Type == "sampler2D" {
		suggestion = "give it a render target with SetTexture"
	}
	return fmt.Errorf("%s: %w %s %s; %s", s.source.Name, ErrUniform, u.Type, u.Name, suggestion)
}

// SetShader draws with s, or with the built-in shader if s is nil.
func (l *List) SetShader(s *Shader) { l.state.shader, l.fastPathLimit = s, 0 }

// SetUniform sets u for the draws that follow; earlier ones keep the value
// they had. Matrices go column by column. Unless there is one value for each
// component of each element, it changes nothing and [List.TakeMistake] returns
// an error matching [ErrUniform].
func (l *List) SetUniform(u Uniform, values ...float32) {
	if u.sampler || len(values) != len(u.values) {
		l.RecordUsageError(cmp.Or(u.mismatchError, errNoUniform))
		return
	}
	copy(u.values, values)
	l.fastPathLimit = 0
}

// SetTexture sets the sampler2D u to an image from [Store.NewTarget], which
// must not be freed while u holds it. Sampling uses the draw's filter, and
// repeats outside 0 to 1. Any other uniform or image changes nothing, and is
// reported by [List.TakeMistake].
func (l *List) SetTexture(u Uniform, target Image) {
	switch {
	case !u.sampler:
		l.RecordUsageError(cmp.Or(u.mismatchError, errNoUniform))
	case !target.isTarget():
		l.RecordUsageError(ErrNotTarget)
	default:
		u.values[0], l.fastPathLimit = float32(target.region.texture), 0
	}
}

// Effect passes the whole screen, or the current target, through s. It is
// ordered like any other draw: it changes what lies under it, within
// the clip, and later draws and higher layers go on top. Its source is the
// screen without the black bars, and its position is in screen units.
func (l *List) Effect(s *Shader) {
	if s == nil || s.id == 0 {
		return
	}
	l.addEffect(s, BloomSettings{})
}

func (l *List) addEffect(s *Shader, bloom BloomSettings) {
	defer l.Restore(l.state)
	l.Screen()
	l.SetBlend(Alpha)
	l.SetFilter(min(l.Filter(), Linear))
	l.state.shader, l.state.effect, l.state.bloom = s, true, bloom
	viewport := &l.pass.viewport
	l.addBox(geom.Vec2{}, viewport.ToScreen(pointToVec(viewport.Area.Max)), Tint{}.Color(), 0, newTexelRect(viewport.Area))
}
