package opengl

import (
	_ "embed"
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/draw"
)

//go:embed bloom.glsl
var bloomCode string

// formatBloom is floating point, since a faint glow shows bands in 8 bits.
const formatBloom draw.Format = 255

// bloomLevels are a target's image at 1/2, 1/4 and so on of its size. Each is
// allocated when first needed.
type bloomLevels [9]texture

// A bloom blurs the bright pixels down a pyramid of textures, and sums the levels on the way up.
type bloom struct {
	program  program
	settings int32         // the uniform's location
	levels   []bloomLevels // by the target's draw.TextureID
}

var _ draw.BloomRenderer = (*Renderer)(nil)

// PrepareBloom compiles the bloom effect, unless it is compiled already.
func (r *Renderer) PrepareBloom() error {
	if r.objects == nil {
		return errClosed
	}
	if r.bloom != nil {
		return nil
	}
	p, err := linkStages("akgl's bloom shader", versionLine+"#define VERTEX\n"+bloomCode, versionLine+bloomCode)
	if err == nil {
		r.bloom = &bloom{program: p, settings: p.findUniform("settings")}
		r.growBloomTable()
	}
	return err
}

func (r *Renderer) growBloomTable() {
	if r.bloom != nil {
		growAndIndex(&r.bloom.levels, len(r.textures)-1)
	}
}

func (r *Renderer) releaseBloomLevels(id draw.TextureID) {
	if r.bloom != nil {
		for i := range r.bloom.levels[id] {
			r.release(&r.bloom.levels[id][i])
		}
	}
}

func (r *Renderer) closeBloom() {
	if r.bloom != nil {
		r.bloom.program.delete()
	}
}

// drawBloom works in GL's row order throughout, so it never flips the screen.
func (r *Renderer) drawBloom(b *draw.Batch) {
	target, edges := &r.textures[r.target], b.Quads[0].Source
	area := target.toGLCoordinates(image.Rect(int(edges[0]), int(edges[1]), int(edges[2]), int(edges[3])))
	// A texel of level i is 2<<i pixels wide, and its blur extends about 3 texels. The last
	// level has a fractional weight, so that the glow is continuous in the radius.
	depth := min(max(math.Log2(float64(b.Bloom.Radius)/6), 1), float64(len(bloomLevels{})-1))
	last := int(math.Ceil(depth))
	levels := r.bloom.levels[r.target][:last+1]
	size := area.Size()
	for i := range levels {
		format := formatBloom
		if i == 0 {
			format = draw.FormatColor
		}
		if size = size.Add(image.Pt(1, 1)).Div(2); levels[i].size != size {
			r.allocate(&levels[i], size, format)
		}
	}

	gl.Disable(gl.SCISSOR_TEST)
	r.bindFramebuffer(gl.READ_FRAMEBUFFER, targetFramebuffer, target)
	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, utilityFramebuffer, &levels[0])
	gl.BlitFramebuffer(int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y),
		0, 0, int32(levels[0].size.X), int32(levels[0].size.Y), gl.COLOR_BUFFER_BIT, gl.LINEAR)

	gl.UseProgram(r.bloom.program.name)
	gl.BindSampler(sourceUnit, r.objects.samplers[clamped][draw.Linear])
	setFirstInstance(b.First) // The attributes are unused, but must be valid.
	gl.Disable(gl.BLEND)
	threshold := float32(0)
	if b.Bloom.Threshold > 0 {
		threshold = min(b.Bloom.Threshold, 0.99)
	}
	for i := 1; i <= last; i++ {
		r.selectBloomLevel(&levels[i])
		r.drawBloomLevel(&levels[i-1], 1, threshold, 1)
		threshold = 0
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE)
	for i, gain := last, float32(depth)-float32(last-1); i > 1; i, gain = i-1, 1 {
		r.selectBloomLevel(&levels[i-1])
		r.drawBloomLevel(&levels[i], 0.75, 0, gain)
	}

	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, targetFramebuffer, target)
	gl.Viewport(glRect(area))
	gl.Enable(gl.SCISSOR_TEST)
	r.setScissor(b.Clip)
	r.drawBloomLevel(&levels[1], 0.5, 0, 2*b.Bloom.Intensity/float32(depth))
	gl.Viewport(glRect(image.Rectangle{Max: target.size}))
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

// selectBloomLevel directs drawing to the whole of level.
func (r *Renderer) selectBloomLevel(level *texture) {
	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, utilityFramebuffer, level)
	gl.Viewport(glRect(image.Rectangle{Max: level.size}))
}

// drawBloomLevel fills the viewport with the mean of four samples of level, which lie
// offset texels from each pixel on the diagonals.
func (r *Renderer) drawBloomLevel(level *texture, offset, threshold, gain float32) {
	bindTexture(sourceUnit, level)
	gl.Uniform4f(r.bloom.settings, offset/float32(level.size.X), offset/float32(level.size.Y), threshold, gain)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}
