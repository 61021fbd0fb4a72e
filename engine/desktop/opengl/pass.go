package opengl

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/draw"
)

const (
	attributeCount = 5 // of quad.vert
	quadBytes      = int(unsafe.Sizeof(draw.Quad{}))

	// samplingBias, in pixels, moves nearest-filtered quads right and down. A sprite on a half
	// pixel would otherwise have every pixel's center on the edge of a texel,
	// and rounding would double some of its columns and lose others.
	samplingBias = 1.0 / 128
)

// The texture units.
const (
	sourceUnit = iota
	cellsUnit
	tilesUnit
	firstGameUnit
)

// BeginPass binds and clears the target, and uploads the quads.
func (r *Renderer) BeginPass(p *draw.Pass) {
	r.textures[p.Target].size = p.Size // The screen's changes with the window.
	r.target, r.textures[p.Target].hasMipmaps = p.Target, false
	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, targetFramebuffer, &r.textures[p.Target])
	whole := image.Rectangle{Max: p.Size}
	gl.Viewport(glRect(whole))
	gl.Enable(gl.SCISSOR_TEST)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	if p.Clear {
		if p.Area != whole {
			r.clear(whole, 0, 0, 0, 1)
		}
		c := p.Background
		alpha := float32(c.A) / 255
		r.clear(p.Area, float32(c.R)/255*alpha, float32(c.G)/255*alpha, float32(c.B)/255*alpha, alpha)
	}
	if len(p.Quads) > 0 {
		r.upload(p.Quads)
	}
}

// upload puts quads at the start of the vertex buffer. The buffer only ever
// grows: given a new size in each frame, a driver reallocates it, which
// costs several times the copy. Invalidating it avoids a wait for earlier draws.
func (r *Renderer) upload(quads []draw.Quad) {
	gl.BindVertexArray(r.objects.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, r.objects.quads)
	if len(quads) > r.quadCapacity {
		r.quadCapacity = len(quads) + len(quads)/4
		gl.BufferData(gl.ARRAY_BUFFER, r.quadCapacity*quadBytes, nil, gl.STREAM_DRAW)
	}
	mapped := gl.MapBufferRange(gl.ARRAY_BUFFER, 0, len(quads)*quadBytes, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if mapped == nil {
		r.quadCapacity = 0 // The driver is out of memory. The next pass retries.
		return
	}
	copy(unsafe.Slice((*draw.Quad)(mapped), len(quads)), quads)
	gl.UnmapBuffer(gl.ARRAY_BUFFER)
}

func (r *Renderer) clear(area image.Rectangle, red, green, blue, alpha float32) {
	r.setScissor(area)
	gl.ClearColor(red, green, blue, alpha)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

func (r *Renderer) setScissor(area image.Rectangle) {
	gl.Scissor(glRect(r.textures[r.target].toGLCoordinates(area)))
}

// Draw draws a batch with one instanced call.
func (r *Renderer) Draw(b *draw.Batch) {
	if b.Bloom.Intensity > 0 && r.bloom != nil {
		r.drawBloom(b)
		return
	}
	s := &r.shaders[b.Shader]
	if s.general.name == 0 {
		s = &r.shaders[0] // It was freed after the batch was queued.
	}
	p := &s.general
	switch {
	case b.Grid.Cells != 0 && b.Filter == draw.Mipmap:
		p = &s.mipmappedGrid
	case b.Grid.Cells != 0:
		p = &s.grid
	case b.Shader == 0 && !b.Shapes && b.Filter != draw.Mipmap:
		p = &r.sprites
	}
	gl.UseProgram(p.name)
	r.bindSources(p, s.uniforms, b)
	r.setValues(p, s.uniforms, b.Uniforms)
	r.setTransform(p, b)
	r.setScissor(b.Clip)
	setFirstInstance(b.First)
	if b.Effect {
		// The window stays opaque, whatever alpha the shader returns.
		gl.ColorMask(true, true, true, r.target != 0)
		gl.Disable(gl.BLEND)
	}
	if b.Multiply {
		gl.BlendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	}
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(b.Quads)))
	if b.Multiply {
		gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	}
	if b.Effect {
		gl.ColorMask(true, true, true, true)
		gl.Enable(gl.BLEND)
	}
}

// setFirstInstance makes instance 0 the given quad of the buffer. Drawing from a
// base instance would need OpenGL 4.2.
func setFirstInstance(first int) {
	const stride = int32(quadBytes)
	var q draw.Quad
	offset := uintptr(first * quadBytes)
	gl.VertexAttribPointerWithOffset(0, 4, gl.FLOAT, false, stride, offset+unsafe.Offsetof(q.A))
	gl.VertexAttribPointerWithOffset(1, 2, gl.FLOAT, false, stride, offset+unsafe.Offsetof(q.C))
	gl.VertexAttribPointerWithOffset(2, 4, gl.UNSIGNED_SHORT, false, stride, offset+unsafe.Offsetof(q.Source))
	gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, stride, offset+unsafe.Offsetof(q.Color))
	gl.VertexAttribPointerWithOffset(4, 4, gl.UNSIGNED_BYTE, false, stride, offset+unsafe.Offsetof(q.Flags))
}

func (r *Renderer) setTransform(p *program, b *draw.Batch) {
	t, target := &b.Transform, &r.textures[r.target]
	x, y := t.Offset.X, t.Offset.Y
	if b.Filter == draw.Nearest && !b.Effect {
		x, y = x+samplingBias, y+samplingBias
	}
	gl.Uniform4f(p.axes, t.X.X, t.X.Y, t.Y.X, t.Y.Y)
	gl.Uniform4f(p.origin, t.Origin.X, t.Origin.Y, x, y)
	ySign := float32(1)
	if target.isScreen() {
		ySign = -1
	}
	gl.Uniform4f(p.toClip, 2/float32(target.size.X), 2*ySign/float32(target.size.Y), -1, -ySign)
}

// bindSources binds every texture that the batch reads.
func (r *Renderer) bindSources(p *program, uniforms []draw.UniformSlot, b *draw.Batch) {
	copied := false
	bind := func(unit uint32, id draw.TextureID, wrap int) *texture {
		t := &r.textures[id]
		if id == r.target && (id != 0 || b.Effect && unit == sourceUnit) {
			// GL cannot read a texture while it draws to it.
			if !copied {
				r.copyTarget()
			}
			t, copied = &r.copies[id], true
		}
		bindTexture(unit, t)
		if b.Filter == draw.Mipmap && t.name != 0 {
			t.updateMipmaps()
		}
		gl.BindSampler(unit, r.objects.samplers[wrap][b.Filter])
		return t
	}
	unit := uint32(firstGameUnit)
	for _, u := range uniforms {
		if u.Type == "sampler2D" {
			bind(unit, draw.TextureID(b.Uniforms[u.Offset]), repeated)
			unit++
		}
	}
	source := b.Texture
	if b.Effect {
		source = r.target
	}
	t := bind(sourceUnit, source, clamped)
	size, maxLevel := t.size, 0
	if b.Filter == draw.Mipmap && t.name != 0 {
		maxLevel = t.countMipmaps()
	}
	gl.Uniform1f(p.maxLevel, float32(maxLevel))
	gl.Uniform2f(p.texel, 1/float32(max(size.X, 1)), 1/float32(max(size.Y, 1)))
	gl.Uniform1i(p.effect, boolToInt(b.Effect))
	if g := b.Grid; g.Cells != 0 {
		bindTexture(cellsUnit, &r.textures[g.Cells])
		bindTexture(tilesUnit, &r.textures[g.Tiles])
		gl.Uniform3f(p.tile, float32(g.TileSize.X), float32(g.TileSize.Y), float32(b.Texture))
	}
}

func boolToInt(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// copyTarget brings the target's copy up to date, with its top row first.
func (r *Renderer) copyTarget() {
	target, scratch := &r.textures[r.target], &r.copies[r.target]
	if scratch.size != target.size {
		r.allocate(scratch, target.size, draw.FormatColor)
	}
	scratch.hasMipmaps = false
	r.bindFramebuffer(gl.READ_FRAMEBUFFER, targetFramebuffer, target)
	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, utilityFramebuffer, scratch)
	w, h := int32(target.size.X), int32(target.size.Y)
	top, bottom := int32(0), h
	if target.isScreen() {
		top, bottom = bottom, top
	}
	gl.Disable(gl.SCISSOR_TEST)
	gl.BlitFramebuffer(0, top, w, bottom, 0, 0, w, h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.Enable(gl.SCISSOR_TEST)
	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, targetFramebuffer, target)
}
