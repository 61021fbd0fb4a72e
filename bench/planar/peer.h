// The Box2D side of the planar benchmarks.

#ifdef __cplusplus
extern "C" {
#endif

// A BodySpec is a circle (1 vertex), segment (2) or polygon, and its pose.
typedef struct {
	int vertexCount;
	float radius, x, y, angle;
	float vertices[8][2];
} BodySpec;

// A ContactSummary is a manifold's world normal and its minimum separation.
typedef struct {
	int pointCount;
	float normalX, normalY, separation;
} ContactSummary;

typedef struct Scene Scene;

// newScene prepares pairCount pairs of consecutive specs. All pairs have the
// same two shape types. The scene is never freed.
Scene *newScene(const BodySpec *specs, int pairCount);

ContactSummary getContact(Scene *scene, int pairIndex);

// timeScene returns the mean nanoseconds per pair over passCount passes.
double timeScene(Scene *scene, int passCount);

#ifdef __cplusplus
}
#endif
