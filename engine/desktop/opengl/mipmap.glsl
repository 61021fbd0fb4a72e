// Both stages of a quad's program start with this file.
uniform vec2 akglTexel;     // 1 / the size of the texture
uniform float akglMaxLevel; // the texture's last mipmap; 0 unless the filter is draw.Mipmap

// akglSelectLevel returns the mipmap level for an image of some size in texels.
// It leaves at least one whole texel of that level inside the image.
float akglSelectLevel(float texelsPerPixel, vec2 size) {
	float lastLevel = min(akglMaxLevel, floor(log2(min(size.x, size.y) + 1.0)) - 1.0);
	return max(min(log2(texelsPerPixel), lastLevel), 0.0);
}

// akglComputeBounds returns the texture coordinates between which sampling a level
// reads only the texels within edges, which are in texels of level 0.
vec4 akglComputeBounds(vec4 edges, float level) {
	vec2 size = round(1.0 / akglTexel), levelSize = floor(size * exp2(-ceil(level)));
	edges *= (levelSize / size).xyxy;
	return vec4(ceil(edges.xy - 0.001) + 0.5, floor(edges.zw + 0.001) - 0.5) / levelSize.xyxy;
}
