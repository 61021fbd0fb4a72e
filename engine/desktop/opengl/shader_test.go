package opengl_test

import (
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestShaderSeesItsImageAndUniforms(t *testing.T) {
	d := newCanvas(t)
	d.image("kkkk")
	img := d.image("rgb")
	s := d.shader(`uniform float shift;
		vec4 shade(vec2 uv) { return position().y > 2.0 ? vec4(1, 1, 0, 1) : source(uv + vec2(shift / sourceSize().x, 0)); }`)
	shift := must(s.Uniform("shift"))
	scene := func() {
		d.SetShader(s)
		for y := range 3 {
			d.SetUniform(shift, float32(y*2-1))
			d.Image(img, geom.V(0, float32(y)))
		}
		d.FillRect(geom.R(3, 0, 1, 3), palette['c'])
		d.SetShader(nil)
		d.Image(img, geom.V(0, 3))
	}
	d.frame(scene).assertPixels("rrgc.", "gbbc.", "yyyg.", "rgb..")
	s.Free()
	d.frame(scene).assertPixels("rgbc.", "rgbc.", "rgbc.", "rgb..")
}

func TestEveryUniformType(t *testing.T) {
	d := newCanvas(t)
	s := d.shader(`#version 410 core
		uniform float f, unused; uniform int i[2]; uniform bool b; uniform vec2 v2; uniform vec3 v3[2]; uniform vec4 v4;
		uniform mat2 m2; uniform mat3 m3; uniform mat4 m4; uniform sampler2D first, second;
		vec4 shade(vec2 uv) {
			bool same = f == 1 && i[1] == 2 && b && v2.y == 2 && v3[1].x == 4 && v4.w == 4 && m2[1].x == 3 && m3[1].x == 4 && m4[1].x == 5;
			return same ? texture(first, uv + 3) + texture(second, uv) : vec4(0);
		}`)
	counting := []float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}
	for name, n := range map[string]int{"f": 1, "unused": 1, "i": 2, "b": 1, "v2": 2, "v3": 6, "v4": 4, "m2": 4, "m3": 9, "m4": 16} {
		d.SetUniform(must(s.Uniform(name)), counting[:n]...)
	}
	for name, row := range map[string]string{"first": "rg", "second": "bk"} {
		target := must(d.store.NewTarget(2, 1))
		target.Write(parseBitmap(row).Pix, 8)
		d.SetTexture(must(s.Uniform(name)), target)
	}
	d.check(d.TakeMistake())
	d.SetTexture(must(s.Uniform("first")), d.image("r"))
	if err := d.TakeMistake(); !errors.Is(err, draw.ErrNotTarget) {
		t.Errorf("sampling an atlas image gives %v", err)
	}
	d.frame(func() {
		d.SetShader(s)
		d.FillRect(geom.R(0, 0, 2, 1), palette['w'])
	}).assertPixels("mg.", "...")
}

func TestEffectsChainUnderTheHUD(t *testing.T) {
	d := newCanvas(t)
	img := d.image("rg", "bw")
	rotate := d.shader("vec4 shade(vec2 uv) { return source(uv).brga; }")
	slide := d.shader("vec4 shade(vec2 uv) { return source(uv - 1 / sourceSize()); }")
	scene := func() {
		d.Clear(palette['.'])
		d.HUD()
		d.FillRect(geom.R(0, 0, 1, 1), palette['y'])
		d.SetLayer(draw.LayerHUD - 1)
		d.Effect(rotate)
		d.Effect(slide)
		d.SetLayer(0)
		d.Image(img, geom.Vec2{})
	}
	expected := []string{"ygb.", "ggb.", "rrw.", "...."}
	d.frame(scene).assertPixels(expected...)
	d.target(9, 7, scene).assertPixels(expected...)

	d.viewport = draw.NewViewport(image.Pt(side, side), image.Pt(side, 21), draw.Fit)
	p := d.frame(scene)
	p.RGBA = p.SubImage(image.Rect(0, 20, side, side)).(*image.RGBA)
	p.assertPixels(append([]string{"kkkk"}, expected...)...)
}

func TestEffectKeepsTheWindowOpaque(t *testing.T) {
	d := newCanvas(t)
	s := d.shader("vec4 shade(vec2 uv) { return source(uv) * 0.5; }")
	d.frame(func() { d.Effect(s) }).assertPixel(9, 9, color.RGBA{32, 32, 32, 255})
}

func TestCompileErrorsGiveTheGamesLine(t *testing.T) {
	d := newCanvas(t)
	code := "#version 410 core\n/* größe\n */\nvec4 shade(vec2 uv) {\n\treturn sorce(uv);\n}\n"
	for _, text := range []string{code, "\ufeff" + strings.ReplaceAll(code, "\n", "\r\n")} {
		_, err := d.store.NewShader("wave.frag", []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), "wave.frag:5: ") || !strings.Contains(err.Error(), "sorce") {
			t.Errorf("the result is %v", err)
		}
	}
	if _, err := d.store.NewShader("half.frag", []byte("vec4 shade(vec2 uv);")); err == nil || !strings.HasPrefix(err.Error(), "half.frag: ") {
		t.Errorf("a shader that does not link gives %v", err)
	}
	if usage := d.store.Usage(); usage.Shaders != 0 {
		t.Errorf("%+v is left", usage)
	}
}
