// The shapes and timed loops that libccd runs.

enum { SPHERE, CAPSULE, BOX, CYLINDER, CONE, ELLIPSOID, HULL };
enum { GJK_PENETRATION, MPR_INTERSECT, MPR_PENETRATION };

typedef struct {
	int kind;
	double size[3]; // half-extents or radii; a radius in [0] and a half-height in [2]
	double sine;    // of a cone's half-angle
	double pos[3];
	double rot[3][3];

	int count;
	double *points;
	int *neighborStarts, *neighbors; // the edges of a hull for hill climbing, or NULL
	int lastIndex;                 // the lastIndex support point; reset for each query
} PeerBody;

typedef struct {
	PeerBody a, b;
	double tolerance;
	int hit;      // output
	double depth, normal[3]; // outputs of the penetration queries
} Pair;

// timeQueries runs query on each pair, passCount times, and returns the mean
// nanoseconds per query.
double timeQueries(int query, Pair *pairs, int pairCount, int passCount);

// overlapsAfterTranslation reports whether the pair still intersects once b has
// moved by distance along the normal from the last query.
int overlapsAfterTranslation(Pair pair, double distance);
