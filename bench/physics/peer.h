// The Chipmunk and Box2D sides of the physics benchmarks. Lengths are in pixels.

#ifdef __cplusplus
extern "C" {
#endif

// A BodySpec is a dynamic circle or square, or a static rectangle.
typedef struct {
	float x, y, width, height, vx, vy;
	int isCircle, isStatic;
} BodySpec;

enum { CHIPMUNK_TREE, CHIPMUNK_HASH, BOX2D };

typedef struct Peer Peer;

Peer *newPeer(int engine, const BodySpec *specs, int bodyCount, int substepCount, int iterationCount);
void freePeer(Peer *peer);

// stepPeer sets each body's velocity from specs, advances 1/60 s, and stores the
// new positions in specs. It returns the nanoseconds of the advance alone.
double stepPeer(Peer *peer, BodySpec *specs);

#ifdef __cplusplus
}
#endif
