#include "peer.h"

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

#include <chrono>
#include <cmath>
#include <vector>

struct Peer {
	int substepCount;
	virtual void setVelocities(const BodySpec *specs) = 0;
	virtual void runSubstep(double seconds) = 0;
	virtual void getPositions(BodySpec *specs) = 0;
	virtual ~Peer() {}
};

namespace {

struct Chipmunk : Peer {
	cpSpace *space = cpSpaceNew(); // Sleeping is disabled by default.
	std::vector<cpBody *> bodies;
	std::vector<cpShape *> shapes;

	Chipmunk(const BodySpec *specs, int bodyCount, bool useHash, int substepCount, int iterationCount) {
		if (useHash) {
			double widthSum = 0, dynamicCount = 0;
			for (const BodySpec *s = specs; s < specs + bodyCount; s++) {
				if (!s->isStatic) widthSum += s->width, dynamicCount++;
			}
			cpSpaceUseSpatialHash(space, widthSum / dynamicCount, 10 * bodyCount);
		}
		cpSpaceSetIterations(space, iterationCount);
		// A small slop, and a bias that removes half of the overlap in each substep
		// instead of a tenth per 1/60 s, reduce penetration at no cost per step.
		cpSpaceSetCollisionSlop(space, 0.05);
		cpSpaceSetCollisionBias(space, std::pow(0.5, 60.0 * substepCount));
		for (const BodySpec *s = specs; s < specs + bodyCount; s++) {
			cpBody *body = cpSpaceAddBody(space, s->isStatic ? cpBodyNewStatic() : cpBodyNew(1, INFINITY));
			cpBodySetPosition(body, cpv(s->x, s->y));
			shapes.push_back(cpSpaceAddShape(space, s->isCircle ? cpCircleShapeNew(body, s->width / 2, cpvzero)
			                                                    : cpBoxShapeNew(body, s->width, s->height, 0)));
			bodies.push_back(body);
		}
	}
	~Chipmunk() override {
		cpSpaceFree(space);
		for (cpShape *shape : shapes) cpShapeFree(shape);
		for (cpBody *body : bodies) cpBodyFree(body);
	}
	void setVelocities(const BodySpec *s) override {
		for (cpBody *body : bodies) {
			if (!s->isStatic) cpBodySetVelocity(body, cpv(s->vx, s->vy));
			s++;
		}
	}
	void runSubstep(double seconds) override { cpSpaceStep(space, seconds); }
	void getPositions(BodySpec *s) override {
		for (cpBody *body : bodies) {
			cpVect position = cpBodyGetPosition(body);
			s->x = position.x, s->y = position.y;
			s++;
		}
	}
};

struct Box2D : Peer {
	static constexpr float pixelsPerMeter = 16; // Box2D is tuned for bodies of about 1 m.
	b2World world{b2Vec2(0, 0)};
	std::vector<b2Body *> bodies;
	int iterationCount;

	Box2D(const BodySpec *specs, int bodyCount, int iterationCount) : iterationCount(iterationCount) {
		world.SetAllowSleeping(false);
		world.SetContinuousPhysics(false);
		for (const BodySpec *s = specs; s < specs + bodyCount; s++) {
			b2BodyDef definition;
			definition.type = s->isStatic ? b2_staticBody : b2_dynamicBody;
			definition.fixedRotation = true;
			definition.position.Set(s->x / pixelsPerMeter, s->y / pixelsPerMeter);
			float halfWidth = s->width / 2 / pixelsPerMeter, halfHeight = s->height / 2 / pixelsPerMeter;
			b2CircleShape circle;
			circle.m_radius = halfWidth;
			b2PolygonShape box;
			box.SetAsBox(halfWidth, halfHeight);
			b2FixtureDef fixture;
			fixture.shape = s->isCircle ? (b2Shape *)&circle : &box;
			fixture.friction = 0;
			fixture.density = 1 / (halfWidth * halfHeight * (s->isCircle ? b2_pi : 4));
			bodies.push_back(world.CreateBody(&definition));
			bodies.back()->CreateFixture(&fixture);
		}
	}
	void setVelocities(const BodySpec *s) override {
		for (b2Body *body : bodies) {
			body->SetLinearVelocity(b2Vec2(s->vx / pixelsPerMeter, s->vy / pixelsPerMeter));
			s++;
		}
	}
	void runSubstep(double seconds) override { world.Step(seconds, iterationCount, iterationCount); }
	void getPositions(BodySpec *s) override {
		for (b2Body *body : bodies) {
			s->x = body->GetPosition().x * pixelsPerMeter, s->y = body->GetPosition().y * pixelsPerMeter;
			s++;
		}
	}
};

} // namespace

Peer *newPeer(int engine, const BodySpec *specs, int bodyCount, int substepCount, int iterationCount) {
	Peer *peer;
	if (engine == BOX2D) peer = new Box2D(specs, bodyCount, iterationCount);
	else peer = new Chipmunk(specs, bodyCount, engine == CHIPMUNK_HASH, substepCount, iterationCount);
	peer->substepCount = substepCount;
	return peer;
}

void freePeer(Peer *peer) { delete peer; }

double stepPeer(Peer *peer, BodySpec *specs) {
	peer->setVelocities(specs);
	auto start = std::chrono::steady_clock::now();
	for (int i = 0; i < peer->substepCount; i++) peer->runSubstep(1.0 / 60 / peer->substepCount);
	std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
	peer->getPositions(specs);
	return elapsed.count();
}
