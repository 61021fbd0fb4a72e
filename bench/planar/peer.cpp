#include "peer.h"

#include <box2d/box2d.h>

#include <chrono>
#include <vector>

struct Scene {
	virtual ContactSummary getContact(int pairIndex) = 0;
	virtual double timePasses(int passCount) = 0;
};

namespace {

void initShape(b2CircleShape &shape, const BodySpec &s) { shape.m_radius = s.radius; }

void initShape(b2EdgeShape &shape, const BodySpec &s) {
	shape.SetTwoSided({s.vertices[0][0], s.vertices[0][1]}, {s.vertices[1][0], s.vertices[1][1]});
}

void initShape(b2PolygonShape &shape, const BodySpec &s) {
	b2Vec2 vertices[8];
	for (int i = 0; i < s.vertexCount; i++) vertices[i].Set(s.vertices[i][0], s.vertices[i][1]);
	shape.Set(vertices, s.vertexCount);
}

template <class A, class B, void collide(b2Manifold *, const A *, const b2Transform &, const B *, const b2Transform &)>
struct PairScene : Scene {
	struct Pair {
		A a;
		B b;
		b2Vec2 positionA, positionB;
		float angleA, angleB;

		// computeManifold returns the point count.
		int computeManifold(b2WorldManifold &world) const {
			b2Transform transformA = makeTransform(positionA, angleA), transformB = makeTransform(positionB, angleB);
			b2Manifold local;
			collide(&local, &a, transformA, &b, transformB);
			world.Initialize(&local, transformA, a.m_radius, transformB, b.m_radius);
			return local.pointCount;
		}

		// Like Shape.At, makeTransform skips the trigonometry for an angle of 0.
		static b2Transform makeTransform(b2Vec2 position, float angle) {
			b2Transform transform;
			transform.p = position;
			if (angle == 0) transform.q.SetIdentity();
			else transform.q.Set(angle);
			return transform;
		}
	};
	std::vector<Pair> pairs;

	PairScene(const BodySpec *s, int pairCount) : pairs(pairCount) {
		for (Pair &p : pairs) {
			initShape(p.a, s[0]);
			initShape(p.b, s[1]);
			p.positionA.Set(s[0].x, s[0].y), p.angleA = s[0].angle;
			p.positionB.Set(s[1].x, s[1].y), p.angleB = s[1].angle;
			s += 2;
		}
	}

	ContactSummary getContact(int pairIndex) override {
		b2WorldManifold world;
		int pointCount = pairs[pairIndex].computeManifold(world);
		if (pointCount == 0) return {};
		return {pointCount, world.normal.x, world.normal.y, b2Min(world.separations[0], world.separations[pointCount - 1])};
	}

	double timePasses(int passCount) override {
		b2WorldManifold world;
		auto start = std::chrono::steady_clock::now();
		for (int i = 0; i < passCount; i++) {
			for (const Pair &p : pairs) p.computeManifold(world);
		}
		std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
		return elapsed.count() / passCount / pairs.size();
	}
};

} // namespace

Scene *newScene(const BodySpec *s, int pairCount) {
	bool secondIsCircle = s[1].vertexCount == 1;
	if (s[0].vertexCount == 1) return new PairScene<b2CircleShape, b2CircleShape, b2CollideCircles>(s, pairCount);
	if (s[0].vertexCount == 2 && secondIsCircle) return new PairScene<b2EdgeShape, b2CircleShape, b2CollideEdgeAndCircle>(s, pairCount);
	if (s[0].vertexCount == 2) return new PairScene<b2EdgeShape, b2PolygonShape, b2CollideEdgeAndPolygon>(s, pairCount);
	if (secondIsCircle) return new PairScene<b2PolygonShape, b2CircleShape, b2CollidePolygonAndCircle>(s, pairCount);
	return new PairScene<b2PolygonShape, b2PolygonShape, b2CollidePolygons>(s, pairCount);
}

ContactSummary getContact(Scene *scene, int pairIndex) { return scene->getContact(pairIndex); }

double timeScene(Scene *scene, int passCount) { return scene->timePasses(passCount); }
