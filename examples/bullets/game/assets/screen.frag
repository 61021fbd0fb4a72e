// The whole screen passes through this, under the HUD.
uniform float time;
uniform float blast;  // the radius of the ring that clears a wave, or 0
uniform float frozen; // 1 while time is stopped or runs backward
uniform vec3 tint;    // the wave's color

vec4 shade(vec2 uv) {
	vec2 size = vec2(1280.0, 720.0);
	vec2 p = (uv - 0.5) * size;
	float r = length(p) + 0.001;

	// The blast distorts the image like a lens, and frozen time splits its colors.
	float ring = min(blast, 1.0) * max(0.0, 1.0 - abs(r - blast) / 50.0);
	vec2 outward = p / r / size;
	uv -= outward * 22.0 * ring * ring;
	vec2 split = outward * (frozen * r / 160.0 + 5.0 * ring);
	vec3 c = vec3(source(uv + split).r, source(uv).g, source(uv - split).b);
	c = mix(c, dot(c, vec3(0.4)) * vec3(0.7, 0.9, 1.2), 0.6 * frozen);
	c *= 1.0 - 0.2 * frozen * sin(p.y * 0.9 + time * 40.0);

	// The flower lights the background around it.
	float light = 0.22 / (1.0 + r * r / 26000.0) * (1.0 + 0.12 * sin(r / 26.0 - time * 1.5));
	c += tint * (light + 0.25 * ring * ring) + vec3(0.025, 0.02, 0.075) * (1.3 - r / 730.0);
	return vec4(c, 1.0);
}
