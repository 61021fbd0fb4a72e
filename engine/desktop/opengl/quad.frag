// A game's code follows this file, so every global name but those it is
// promised starts with akgl.
uniform sampler2D akglSource;

in vec2 akglUV;
flat in vec4 akglTint;
flat in vec4 akglBounds;
out vec4 akglColor;

#ifdef AKGL_GAME
in vec2 akglPosition;
vec2 position() { return akglPosition; }
vec4 shade(vec2 uv);
#else
#define shade source
#endif

#if defined(AKGL_GRID)

uniform usampler2D akglCells;
uniform usampler2D akglTiles;
uniform vec3 akglTile; // a tile's size, and the id of the bound texture
flat in float akglLevel;
vec2 akglCorner;       // of this pixel's tile, in texels

vec2 sourceSize() { return akglTile.xy; }

vec4 source(vec2 uv) {
	vec2 texel = clamp(uv * akglTile.xy, vec2(0.5), akglTile.xy - 0.5);
	uv = (akglCorner + texel) * akglTexel;
#ifdef AKGL_MIPMAP
	vec4 bounds = akglComputeBounds(vec4(akglCorner, akglCorner + akglTile.xy), akglLevel);
	return textureLod(akglSource, clamp(uv, bounds.xy, bounds.zw), akglLevel);
#else
	return textureLod(akglSource, uv, 0.0);
#endif
}

void main() {
	vec2 cellOffset = clamp(floor(akglUV), vec2(0.0), akglBounds.zw - 1.0);
	int cell = int(texelFetch(akglCells, ivec2(akglBounds.xy + cellOffset), 0).r);
	vec3 tile = vec3(ivec3(texelFetch(akglTiles, ivec2((cell >> 3) & 255, cell >> 11), 0).xyz));
	akglCorner = tile.xy;
	vec2 uv = akglUV - cellOffset;
	uv = mix(uv, 1.0 - uv, bvec2(cell & 1, cell & 2));
	uv = (cell & 4) != 0 ? uv.yx : uv;
	vec4 color = shade(uv) * akglTint;
	akglColor = tile.z == akglTile.z ? color : vec4(0.0);
}

#elif defined(AKGL_SHAPES)

in vec2 akglLocal;
flat in vec3 akglShape;
flat in vec4 akglSampleBounds;
flat in float akglLevel;

vec2 sourceSize() {
	return akglShape.x != 0.0 ? vec2(1.0) : round((akglBounds.zw - akglBounds.xy) / akglTexel) + 1.0;
}

vec4 source(vec2 uv) {
	uv = mix(akglBounds.xy - 0.5 * akglTexel, akglBounds.zw + 0.5 * akglTexel, uv);
	return max(textureLod(akglSource, clamp(uv, akglSampleBounds.xy, akglSampleBounds.zw), akglLevel), akglShape.x);
}

void main() {
	// A circle's edges fade over one pixel.
	float radius = length(akglLocal * 2.0 - 1.0);
	float pixels = 0.5 / length(dFdx(akglLocal));
	float outer = clamp((1.0 - radius) * pixels + 0.5, 0.0, 1.0);
	float inner = akglShape.z == 0.0 ? 0.0 : clamp((akglShape.z - radius) * pixels + 0.5, 0.0, 1.0);
	akglColor = shade(akglLocal) * akglTint * (akglShape.y != 0.0 ? outer - inner : 1.0);
}

#else

void main() {
	akglColor = texture(akglSource, clamp(akglUV, akglBounds.xy, akglBounds.zw)) * akglTint;
}

#endif
