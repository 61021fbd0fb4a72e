// Both stages of the bloom program, which draws one triangle over the viewport.
#ifdef VERTEX
out vec2 uv;

void main() {
	uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
	gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D source;
uniform vec4 settings; // the offset of the four samples, the threshold, and the gain
in vec2 uv;
out vec4 color;

// sampleBright keeps the hue, and maps brightness from the threshold to 1 onto 0 to 1.
vec3 sampleBright(float x, float y) {
	vec3 c = textureLod(source, uv + settings.xy * vec2(x, y), 0.0).rgb;
	float brightness = max(max(c.r, c.g), max(c.b, 1e-6));
	return c * (max(brightness - settings.z, 0.0) / (brightness * (1.0 - settings.z)));
}

void main() {
	vec3 sum = sampleBright(-1.0, -1.0) + sampleBright(1.0, -1.0) + sampleBright(-1.0, 1.0) + sampleBright(1.0, 1.0);
	color = vec4(sum * (0.25 * settings.w), 0.0);
}
#endif
