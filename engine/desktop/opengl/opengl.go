// Package opengl is the OpenGL 4.1 back end of package draw.
//
// Make a core context current, as package window does, and call [New]. Every
// later call must come from the same thread. The package calls nothing newer
// than 4.1, which is the last version that macOS has.
package opengl

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/draw"
)

// A Renderer is a [draw.Renderer] on an OpenGL context.
type Renderer struct {
	maxTextureSize int
	textures       []texture // by draw.TextureID; 0 is the screen
	shaders        []shader  // by draw.ShaderID; 0 is the built-in one
	sprites        program   // for batches of only images, with no shader

	// copies, by draw.TextureID, are for draws that read their own target.
	// Each is made when first needed.
	copies       []texture
	target       draw.TextureID // of the current pass
	quadCapacity int            // the quads that the vertex buffer can hold

	bloom *bloom // nil until PrepareBloom

	// Arguments to GL are stored behind pointers, because locals would escape.
	objects *objects
	ints    []int32
}

// objects holds the names of the GL objects that last as long as the Renderer.
type objects struct {
	vertexArray, quads uint32
	framebuffers       [2]uint32
	samplers           [2][3]uint32 // by wrap mode and draw.Filter
	textureName        uint32       // the texture being made or deleted
	zero               [4]uint32
}

// The framebuffers.
const (
	targetFramebuffer = iota
	utilityFramebuffer
)

// The wrap modes.
const (
	clamped = iota
	repeated
)

var _ draw.Renderer = (*Renderer)(nil)

// New returns a Renderer on the current context. It fails if there is none, or
// if it is older than OpenGL 4.1.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("this game needs OpenGL 4.1, but the graphics driver lacks %w; update the driver", err)
	}
	version := gl.GetString(gl.VERSION)
	if version == nil {
		return nil, errors.New("no OpenGL context is current on this thread; open the window first")
	}
	if err := checkVersion(gl.GoStr(version)); err != nil {
		return nil, err
	}
	var textureSize int32
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &textureSize)
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	r := &Renderer{
		maxTextureSize: int(min(textureSize, viewport[0], viewport[1])),
		textures:       make([]texture, 1),
		copies:         make([]texture, 1),
		objects:        new(objects),
	}
	r.createObjects()
	var err error
	if r.sprites, err = linkProgram("", nil); err == nil {
		err = r.CreateShader(0, nil)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// checkVersion checks the text of GL_VERSION.
func checkVersion(version string) error {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || major < 4 || major == 4 && minor < 1 {
		return fmt.Errorf("this game needs OpenGL 4.1, but the graphics driver gives %q; update the driver", version)
	}
	return nil
}

func (r *Renderer) createObjects() {
	n := r.objects
	gl.GenVertexArrays(1, &n.vertexArray)
	gl.GenBuffers(1, &n.quads)
	gl.GenFramebuffers(int32(len(n.framebuffers)), &n.framebuffers[0])
	gl.BindVertexArray(n.vertexArray)
	for attribute := range uint32(attributeCount) {
		gl.EnableVertexAttribArray(attribute)
		gl.VertexAttribDivisor(attribute, 1)
	}
	for wrap, glWrap := range [...]int32{clamped: gl.CLAMP_TO_EDGE, repeated: gl.REPEAT} {
		for filter, glFilter := range [...]struct{ min, mag int32 }{
			draw.Nearest: {gl.NEAREST, gl.NEAREST}, draw.Linear: {gl.LINEAR, gl.LINEAR}, draw.Mipmap: {gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR},
		} {
			sampler := &n.samplers[wrap][filter]
			gl.GenSamplers(1, sampler)
			gl.SamplerParameteri(*sampler, gl.TEXTURE_MIN_FILTER, glFilter.min)
			gl.SamplerParameteri(*sampler, gl.TEXTURE_MAG_FILTER, glFilter.mag)
			gl.SamplerParameteri(*sampler, gl.TEXTURE_WRAP_S, glWrap)
			gl.SamplerParameteri(*sampler, gl.TEXTURE_WRAP_T, glWrap)
		}
	}
}

// Close frees all that the Renderer holds. Call it before destroying the context.
// After it, freeing images and shaders and closing again do nothing.
func (r *Renderer) Close() {
	n := r.objects
	if n == nil {
		return
	}
	for id := range r.textures {
		r.DeleteTexture(draw.TextureID(id))
	}
	gl.UseProgram(0)
	for id := range r.shaders {
		r.DeleteShader(draw.ShaderID(id))
	}
	r.sprites.delete()
	r.closeBloom()
	gl.DeleteSamplers(int32(unsafe.Sizeof(n.samplers)/4), &n.samplers[0][0])
	gl.DeleteFramebuffers(int32(len(n.framebuffers)), &n.framebuffers[0])
	gl.DeleteBuffers(1, &n.quads)
	gl.DeleteVertexArrays(1, &n.vertexArray)
	r.objects = nil
}

// growAndIndex returns a pointer to element i of a table, which it grows if necessary.
func growAndIndex[T any](table *[]T, i int) *T {
	if missing := i + 1 - len(*table); missing > 0 {
		*table = append(*table, make([]T, missing)...)
	}
	return &(*table)[i]
}
