package draw_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const shadeFunc = "\nvec4 shade(vec2 uv) { return vec4(1); }"

func TestUniformsAreFound(t *testing.T) {
	const code = "#version 330 core\n#define LIGHTS 40\nconst int TWO = 2; // uniform int gone;\n" +
		"/* uniform int\n gone; */ uniform highp vec2 a,\n b[ TWO ];\nuniform vec4 lights[LIGHTS];" + shadeFunc
	d := newRecorder(draw.Config{})
	for _, text := range []string{code, "\ufeff" + strings.ReplaceAll(code, "\n", "\r\n")} {
		s := must(d.store.NewShader("s.frag", []byte(text)))
		if _, err := s.Uniform("gone"); err == nil || !strings.Contains(err.Error(), "[a, b, lights]") {
			t.Errorf("a missing uniform gives %v", err)
		}
		b, lights := must(s.Uniform("b")), must(s.Uniform("lights"))
		d.frame(func() {
			d.SetShader(s)
			for i := range 2 {
				d.SetUniform(b, 1, 2, 3, 4)
				d.SetUniform(lights, slices.Repeat([]float32{float32(i)}, 160)...)
				d.FillRect(geom.R(0, 0, 1, 1), white)
			}
		})
		for i := range 2 {
			expected := append([]float32{0, 0, 1, 2, 3, 4}, slices.Repeat([]float32{float32(i)}, 160)...)
			if actual := d.batches[i].Uniforms; !slices.Equal(actual, expected) {
				t.Errorf("batch %d has the values %v", i, actual)
			}
		}
	}
}

func TestFirstUniformErrorIsReportedOnce(t *testing.T) {
	d := newRecorder(draw.Config{})
	s := must(d.store.NewShader("s.frag", []byte("uniform vec3 tint; uniform sampler2D mask;"+shadeFunc)))
	tint, mask, target := must(s.Uniform("tint")), must(s.Uniform("mask")), must(d.store.NewTarget(1, 1))
	for expected, invalidCall := range map[string]func(){
		"s.frag: the value does not fit the uniform vec3 tint; call SetUniform with one number for each component, which is 3": func() { d.SetUniform(tint, 1, 2) },
		"vec3 tint; call SetUniform":              func() { d.SetTexture(tint, target) },
		"sampler2D mask; give it a render target": func() { d.SetUniform(mask, 1) },
		"the zero Uniform":                        func() { d.SetUniform(draw.Uniform{}, 1) },
	} {
		var err error
		alloctest.None(t, func() {
			invalidCall()
			d.SetTexture(mask, draw.Image{})
			err = d.TakeMistake()
		})
		if !errors.Is(err, draw.ErrUniform) || !strings.Contains(err.Error(), expected) || d.TakeMistake() != nil {
			t.Errorf("the result is %v, expected %q and then nothing", err, expected)
		}
	}
}

func TestShaderErrors(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	for code, expected := range map[string]string{
		"":                                       "s.frag:1: the shader must define vec4 shade",
		"/*\n*/\nvoid main() {}":                 "s.frag:3: the engine supplies main",
		"\nuniform dvec2 a;" + shadeFunc:         "s.frag:2: a uniform cannot be of type dvec2",
		"uniform float a = 1.0;" + shadeFunc:     "s.frag:1: write a uniform as",
		"uniform float a[N];" + shadeFunc:        "s.frag:1: the length of a",
		"\n\nuniform mat4 a[49];" + shadeFunc:    "s.frag:3: uniform a brings the shader to 784 components",
		"v\x00e\x00c\x004\x00":                   "s.frag:1: the file contains a NUL byte",
		strings.Repeat(" ", 1<<20+1) + shadeFunc: "expected at most 1048576",
	} {
		if _, err := store.NewShader("s.frag", []byte(code)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.40q gives %v, expected %q", code, err, expected)
		}
	}
}
