#ifdef __cplusplus
extern "C" {
#endif

enum { BODY_STATIC, BODY_KINEMATIC, BODY_RIGID, BODY_CHARACTER };
// A frame is a square of four walls, whose center lines are half_width from its origin.
enum { SHAPE_BOX, SHAPE_CIRCLE, SHAPE_SEGMENT, SHAPE_FRAME };

// A BodySpec is one body and its current state, in meters, with Y down. A circle's
// radius and a segment's half length are half_width, and a frame's walls are
// 2 * half_height thick.
typedef struct {
	int kind, shape;
	float half_width, half_height, mass, friction;
	float x, y, angle, vx, vy, angular_velocity;
	int asleep, collides;
} BodySpec;

// A JointSpec is a revolute joint. Each anchor is in its body's frame.
typedef struct {
	int a, b;
	float ax, ay, bx, by;
} JointSpec;

typedef struct Peer Peer;

Peer *peer_new(const BodySpec *bodies, int body_count, const JointSpec *joints, int joint_count, float gravity, int allow_sleep);
void peer_free(Peer *p);
// peer_step makes one step of 1/60 s, and returns the nanoseconds that it took.
double peer_step(Peer *p);
void peer_read_poses(Peer *p, BodySpec *bodies);
void peer_write_velocities(Peer *p, const BodySpec *bodies);

#ifdef __cplusplus
}
#endif
