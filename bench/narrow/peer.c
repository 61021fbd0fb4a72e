#include <ccd/ccd.h>
#include <math.h>
#include <time.h>

#include "peer.h"

static inline double dot(const double *a, const double *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static const double *findSupportVertex(PeerBody *s, const double *d) {
	int best = s->lastIndex;
	double maxProjection = dot(s->points + 3 * best, d);
	if (!s->neighborStarts) {
		for (int i = 1; i < s->count; i++) {
			double projection = dot(s->points + 3 * i, d);
			if (projection > maxProjection) best = i, maxProjection = projection;
		}
		return s->points + 3 * best;
	}
	for (int from = -1; from != best;) {
		from = best;
		for (int e = s->neighborStarts[from]; e < s->neighborStarts[from + 1]; e++) {
			double projection = dot(s->points + 3 * s->neighbors[e], d);
			if (projection > maxProjection) best = s->neighbors[e], maxProjection = projection;
		}
	}
	s->lastIndex = best;
	return s->points + 3 * best;
}

static void computeSupport(const void *object, const ccd_vec3_t *dir, ccd_vec3_t *out) {
	PeerBody *s = (PeerBody *)object;
	const double *size = s->size;
	double d[3], p[3] = {0, 0, 0}, k;
	if (s->kind == SPHERE) {
		k = size[0] / sqrt(dot(dir->v, dir->v));
		for (int i = 0; i < 3; i++) out->v[i] = s->pos[i] + k * dir->v[i];
		return;
	}
	for (int i = 0; i < 3; i++) d[i] = s->rot[0][i] * dir->v[0] + s->rot[1][i] * dir->v[1] + s->rot[2][i] * dir->v[2];
	switch (s->kind) {
	case CAPSULE:
		k = size[0] / sqrt(dot(d, d));
		p[0] = k * d[0], p[1] = k * d[1], p[2] = k * d[2] + copysign(size[2], d[2]);
		break;
	case BOX:
		for (int i = 0; i < 3; i++) p[i] = copysign(size[i], d[i]);
		break;
	case CONE:
		if (d[2] > s->sine * sqrt(dot(d, d))) {
			p[2] = size[2];
			break;
		}
		d[2] = -1; // The base is a cylinder's lower rim.
		// fall through
	case CYLINDER:
		k = sqrt(d[0] * d[0] + d[1] * d[1]);
		k = k > 0 ? size[0] / k : 0;
		p[0] = k * d[0], p[1] = k * d[1], p[2] = copysign(size[2], d[2]);
		break;
	case ELLIPSOID:
		for (int i = 0; i < 3; i++) d[i] *= size[i];
		k = 1 / sqrt(dot(d, d));
		for (int i = 0; i < 3; i++) p[i] = k * size[i] * d[i];
		break;
	case HULL: {
		const double *point = findSupportVertex(s, d);
		p[0] = point[0], p[1] = point[1], p[2] = point[2];
	}
	}
	for (int i = 0; i < 3; i++) out->v[i] = s->pos[i] + dot(s->rot[i], p);
}

static void getCenter(const void *object, ccd_vec3_t *out) {
	const PeerBody *s = object;
	ccdVec3Set(out, s->pos[0], s->pos[1], s->pos[2]);
}

static double getNanoseconds(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e9 + t.tv_nsec;
}

static ccd_t makeConfig(void) {
	ccd_t ccd;
	CCD_INIT(&ccd);
	ccd.support1 = ccd.support2 = computeSupport;
	ccd.center1 = ccd.center2 = getCenter;
	ccd.max_iterations = 128;
	return ccd;
}

int overlapsAfterTranslation(Pair pair, double distance) {
	ccd_t ccd = makeConfig();
	ccd.mpr_tolerance = 1e-9;
	for (int i = 0; i < 3; i++) pair.b.pos[i] += distance * pair.normal[i];
	return ccdMPRIntersect(&pair.a, &pair.b, &ccd);
}

double timeQueries(int query, Pair *pairs, int pairCount, int passCount) {
	ccd_t ccd = makeConfig();
	ccd_vec3_t point;
	double start = getNanoseconds();
	for (int pass = 0; pass < passCount; pass++) {
		for (Pair *p = pairs; p < pairs + pairCount; p++) {
			p->a.lastIndex = p->b.lastIndex = 0;
			ccd.epa_tolerance = p->tolerance * p->tolerance;
			ccd.mpr_tolerance = p->tolerance;
			switch (query) {
			case GJK_PENETRATION:
				p->hit = ccdGJKPenetration(&p->a, &p->b, &ccd, &p->depth, (ccd_vec3_t *)p->normal, &point) == 0;
				break;
			case MPR_INTERSECT:
				p->hit = ccdMPRIntersect(&p->a, &p->b, &ccd);
				break;
			case MPR_PENETRATION:
				p->hit = ccdMPRPenetration(&p->a, &p->b, &ccd, &p->depth, (ccd_vec3_t *)p->normal, &point) == 0;
			}
		}
	}
	return (getNanoseconds() - start) / pairCount / passCount;
}
