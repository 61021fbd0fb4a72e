// One instance is one draw.Quad, drawn as a strip of four vertices.
layout(location = 0) in vec4 cornersAB;
layout(location = 1) in vec2 cornerC;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 extra; // flags, layer, and the two bytes of the texture

uniform vec4 akglAxes;   // where a unit along X and along Y goes, in pixels
uniform vec4 akglOrigin; // a point, and the pixel on which it lands
uniform vec4 akglToClip; // scale and offset from pixels to clip space
uniform bool akglEffect;

const int ADDITIVE = 1, TRIANGLE = 4, ROUND = 8; // draw.QuadFlags

out vec2 akglUV; // in the texture, or in cells from the first of a grid
flat out vec4 akglTint;
flat out vec4 akglBounds; // the centers of the outer texels, or a grid's first cell and size
#ifdef AKGL_SHAPES
out vec2 akglLocal;     // 0 to 1 across the quad
flat out vec4 akglSampleBounds; // akglBounds for the mipmap level
flat out vec3 akglShape; // 1 if untextured, 1 if round, and the inner radius
#endif
#if defined(AKGL_SHAPES) || defined(AKGL_GRID)
flat out float akglLevel; // of the mipmap
#endif
#ifdef AKGL_GRID
uniform vec3 akglTile; // a tile's size, and the id of the bound texture
#endif
#ifdef AKGL_GAME
out vec2 akglPosition;
#endif

void main() {
	int flags = int(extra.x);
	vec2 a = cornersAB.xy, b = cornersAB.zw, c = cornerC;
	// The fourth corner of an axis-aligned quad copies the numbers it was given,
	// with no rounding, so that tiles meet exactly.
	vec2 d = mix(mix(b + (c - a), c, equal(a, b)), b, equal(a, c));
	bool right = (gl_VertexID & 1) != 0, lower = (gl_VertexID & 2) != 0;
	if ((flags & TRIANGLE) != 0) d = c;
	vec2 local = vec2(right, lower);
	vec2 point = lower ? (right ? d : c) : (right ? b : a);
#ifdef AKGL_SHAPES
	if ((flags & ROUND) != 0) {
		// Leave half a pixel on every side for the outer half of the smooth edge.
		local += (local - 0.5) / length(mat2(akglAxes) * (b - a));
		point = a + (b - a) * local.x + (c - a) * local.y;
	}
#endif
	vec2 pixel = mat2(akglAxes) * (point - akglOrigin.xy) + akglOrigin.zw;
	gl_Position = vec4(pixel * akglToClip.xy + akglToClip.zw, 0.0, 1.0);

	// With premultiplied blending, light that covers nothing is additive.
	akglTint = vec4(color.rgb * color.a, (flags & ADDITIVE) != 0 ? 0.0 : color.a);
#ifdef AKGL_GRID
	akglBounds = vec4(source.xy, source.zw - source.xy);
	akglUV = local * akglBounds.zw;
	akglLevel = akglSelectLevel(1.0 / length(akglAxes.xy), akglTile.xy);
#else
	akglBounds = (source + vec4(0.5, 0.5, -0.5, -0.5)) * akglTexel.xyxy;
	akglUV = mix(source.xy, source.zw, local) * akglTexel;
#endif
#ifdef AKGL_SHAPES
	akglLocal = local;
	akglLevel = 0.0;
	akglSampleBounds = akglBounds;
	if (akglMaxLevel > 0.0 && extra.z + extra.w != 0.0) {
		vec2 size = source.zw - source.xy;
		vec2 texelsPerPixel = size / vec2(length(mat2(akglAxes) * (b - a)), length(mat2(akglAxes) * (c - a)));
		akglLevel = akglSelectLevel(max(texelsPerPixel.x, texelsPerPixel.y), size);
		akglSampleBounds = akglComputeBounds(source, akglLevel);
	}
	akglShape = vec3(extra.z + extra.w == 0.0 && !akglEffect, (flags & ROUND) != 0, source.x / 65535.0);
#endif
#ifdef AKGL_GAME
	akglPosition = point;
#endif
}
