// The source is one row of texels, each of which holds two numbers from 0 to 1.
// Distances are fractions of the light's radius, and angles fractions of a turn.
//
//   0        the direction; the cone's full angle
//   1        the source's radius; the depth to which light enters a wall
//   2        the intensity / 16; whether the light has shadows
//   3 and on for each angle, the distance of its occluder, whose lowest bit is set
//            for a wall; that of the nearest occluder whose penumbra may cover it
const float HEADER_TEXELS = 3.0, ANGLE_COUNT = 512.0, TURN = 6.2831853;
const int SAMPLE_COUNT = 12;

vec2 readTexel(float index) {
	vec4 texel = source(vec2((index + 0.5) / (HEADER_TEXELS + ANGLE_COUNT), 0.5));
	return (texel.xz * 65280.0 + texel.yw * 255.0) / 65535.0;
}

vec2 readOccluder(float angle) { return readTexel(HEADER_TEXELS + min(floor(fract(angle) * ANGLE_COUNT), ANGLE_COUNT - 1.0)); }

// computeVisibility is percentage-closer filtering, over the width of the penumbra.
float computeVisibility(float angle, float range) {
	float nearest = readOccluder(angle).y;
	if (range <= nearest) return 1.0;
	vec2 sizes = readTexel(1.0);
	float halfWidth = clamp(sizes.x * (1.0 / max(nearest, 1e-4) - 1.0 / range) / TURN, 1.0 / ANGLE_COUNT, 1.0 / 16.0);
	// Interleaved gradient noise replaces bands with fine grain.
	float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
	float shadow = 0.0;
	for (int i = 0; i < SAMPLE_COUNT; i++) {
		float offset = (float(i) + jitter) * (2.0 / float(SAMPLE_COUNT)) - 1.0;
		float occluder = readOccluder(angle + offset * halfWidth).x;
		float depth = mod(round(occluder * 65535.0), 2.0) * sizes.y;
		shadow += smoothstep(0.0, max(depth, 0.005), range - occluder);
	}
	return smoothstep(0.0, 1.0, 1.0 - shadow / float(SAMPLE_COUNT));
}

vec4 shade(vec2 uv) {
	vec2 offset = uv * 2.0 - 1.0, cone = readTexel(0.0), settings = readTexel(2.0);
	float range = length(offset), falloff = max(1.0 - range * range, 0.0);
	float angle = atan(offset.y, offset.x + 1e-9) / TURN;
	float brightness = settings.x * 16.0 * falloff * falloff;
	if (cone.y < 0.9999) {
		float deviation = abs(fract(angle - cone.x + 0.5) - 0.5) * 2.0;
		brightness *= 1.0 - smoothstep(0.7 * cone.y, cone.y + 1e-5, deviation);
	}
	if (settings.y > 0.5 && brightness > 0.0) brightness *= computeVisibility(angle, range);
	return vec4(brightness);
}
