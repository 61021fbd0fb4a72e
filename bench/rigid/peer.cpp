#include "peer.h"

#include <box2d/box2d.h>

#include <chrono>
#include <vector>

struct Peer {
	b2World world;
	std::vector<b2Body *> bodies;
	explicit Peer(float gravity) : world(b2Vec2(0, gravity)) {}
};

// Box2D adds a skin to each polygon. Subtracting it gives both engines shapes of
// the same outer size.
static void add_box(b2Body *body, b2FixtureDef fixture, float half_width, float half_height, b2Vec2 center) {
	b2PolygonShape box;
	box.SetAsBox(half_width - b2_polygonRadius, half_height - b2_polygonRadius, center, 0);
	fixture.shape = &box;
	body->CreateFixture(&fixture);
}

static void add_fixtures(b2Body *body, const BodySpec &spec) {
	b2FixtureDef fixture;
	fixture.friction = spec.friction;
	fixture.filter.maskBits = spec.collides ? 0xffff : 0;
	b2CircleShape circle;
	b2EdgeShape edge;
	float w = spec.half_width, h = spec.half_height, unit_inertia = 0;
	switch (spec.shape) {
	case SHAPE_BOX:
		add_box(body, fixture, w, h, b2Vec2_zero);
		unit_inertia = (w * w + h * h) / 3;
		break;
	case SHAPE_FRAME:
		for (float side : {-w, w}) {
			add_box(body, fixture, h, w, b2Vec2(side, 0));
			add_box(body, fixture, w, h, b2Vec2(0, side));
		}
		break;
	case SHAPE_CIRCLE:
		circle.m_radius = w;
		fixture.shape = &circle;
		body->CreateFixture(&fixture);
		unit_inertia = w * w / 2;
		break;
	case SHAPE_SEGMENT:
		edge.SetTwoSided(b2Vec2(-w, b2_polygonRadius), b2Vec2(w, b2_polygonRadius));
		fixture.shape = &edge;
		body->CreateFixture(&fixture);
		break;
	}
	b2MassData mass = {spec.mass, b2Vec2_zero, spec.mass * unit_inertia};
	body->SetMassData(&mass);
}

Peer *peer_new(const BodySpec *bodies, int body_count, const JointSpec *joints, int joint_count, float gravity, int allow_sleep) {
	Peer *p = new Peer(gravity);
	p->world.SetAllowSleeping(allow_sleep);
	for (int i = 0; i < body_count; i++) {
		const BodySpec &spec = bodies[i];
		if (spec.kind == BODY_KINEMATIC) {
			// Times of impact against a moving wall would take most of Box2D's step.
			// The scene does not need them, and akgl keeps its continuous collision.
			p->world.SetContinuousPhysics(false);
		}
		b2BodyDef definition;
		definition.type = spec.kind == BODY_STATIC ? b2_staticBody : spec.kind == BODY_KINEMATIC ? b2_kinematicBody : b2_dynamicBody;
		definition.fixedRotation = spec.kind == BODY_CHARACTER;
		definition.position.Set(spec.x, spec.y);
		definition.linearVelocity.Set(spec.vx, spec.vy);
		definition.angularVelocity = spec.angular_velocity;
		definition.awake = !spec.asleep;
		p->bodies.push_back(p->world.CreateBody(&definition));
		add_fixtures(p->bodies.back(), spec);
	}
	for (int i = 0; i < joint_count; i++) {
		b2RevoluteJointDef definition;
		definition.bodyA = p->bodies[joints[i].a];
		definition.bodyB = p->bodies[joints[i].b];
		definition.localAnchorA.Set(joints[i].ax, joints[i].ay);
		definition.localAnchorB.Set(joints[i].bx, joints[i].by);
		p->world.CreateJoint(&definition);
	}
	return p;
}

void peer_free(Peer *p) { delete p; }

double peer_step(Peer *p) {
	const int velocity_iterations = 8, position_iterations = 3;
	auto start = std::chrono::steady_clock::now();
	p->world.Step(1.0f / 60, velocity_iterations, position_iterations);
	return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

void peer_read_poses(Peer *p, BodySpec *bodies) {
	for (size_t i = 0; i < p->bodies.size(); i++) {
		bodies[i].x = p->bodies[i]->GetPosition().x;
		bodies[i].y = p->bodies[i]->GetPosition().y;
		bodies[i].angle = p->bodies[i]->GetAngle();
	}
}

void peer_write_velocities(Peer *p, const BodySpec *bodies) {
	for (size_t i = 0; i < p->bodies.size(); i++) {
		p->bodies[i]->SetLinearVelocity(b2Vec2(bodies[i].vx, bodies[i].vy));
	}
}
