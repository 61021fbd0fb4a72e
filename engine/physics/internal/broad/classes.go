package broad

const (
	// MaxClasses is the maximum number of classes in an [Index].
	MaxClasses = 12
	// Excluded is the class of a box that is left out of an [Index].
	Excluded = 255
)

// A ClassSet has a bit for each class.
type ClassSet uint16

// AllClasses selects every class.
const AllClasses = ^ClassSet(0)

// A Filter decides what a box can collide with. Two filters match if each one's
// Mask shares a bit with the other's Layers.
type Filter struct{ Layers, Mask uint32 }

// Matches reports whether boxes with the two filters can collide.
func (f Filter) Matches(g Filter) bool { return f.Mask&g.Layers != 0 && g.Mask&f.Layers != 0 }

// A Classifier groups boxes by role and filter. The zero Classifier is empty.
//
// Within a role, all the filters that match themselves share a class: many such
// boxes cannot overlap without forming a similar number of real pairs. Each other
// filter gets a class of its own while there are classes left.
type Classifier struct {
	count   int
	classes [MaxClasses]class
}

type class struct {
	key, union Filter
	roles      uint8
}

// Count returns the number of classes in use.
func (c *Classifier) Count() int { return c.count }

// Classify returns the class of a box. role has one bit set, of the caller's choice.
func (c *Classifier) Classify(role uint8, filter Filter) uint8 {
	key := filter
	if filter.Layers&filter.Mask != 0 {
		key = Filter{1, 1}
	}
	index := 0
	for index < c.count && (c.classes[index].key != key || c.classes[index].roles != role) {
		index++
	}
	if index == MaxClasses {
		index--
	} else if index == c.count {
		c.classes[index].key = key
		c.count++
	}
	found := &c.classes[index]
	found.union.Layers |= filter.Layers
	found.union.Mask |= filter.Mask
	found.roles |= role
	return uint8(index)
}

// Select returns the classes that may hold a box that has one of roles and matches filter.
func (c *Classifier) Select(roles uint8, filter Filter) (set ClassSet) {
	for i := range c.classes[:c.count] {
		if candidate := &c.classes[i]; candidate.roles&roles != 0 && candidate.union.Matches(filter) {
			set |= 1 << i
		}
	}
	return set
}

// A Matrix holds, for each class, the classes with which it forms pairs.
type Matrix [MaxClasses]ClassSet

// Allow adds to m the matching pairs of one of rolesA with one of rolesB.
func (c *Classifier) Allow(m *Matrix, rolesA, rolesB uint8) {
	for i := range c.classes[:c.count] {
		if c.classes[i].roles&rolesA != 0 {
			m[i] |= c.Select(rolesB, c.classes[i].union)
		}
		if c.classes[i].roles&rolesB != 0 {
			m[i] |= c.Select(rolesA, c.classes[i].union)
		}
	}
}
