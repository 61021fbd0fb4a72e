package pool

import (
	"errors"
	"hash/maphash"
	"math/bits"
	"strconv"
	"unicode/utf8"

	"github.com/akgl-go/akgl/arena/limit"
)

// MaxNameLength is the maximum of [Type].NameLength, in bytes.
const MaxNameLength = 255

// The errors that giving an object a name can match.
var (
	ErrDuplicateName = errors.New("another object has that name")
	ErrNameTooLong   = errors.New("the name is too long")
	ErrInvalidName   = errors.New("a name must be UTF-8 text and not empty")
)

// names is a registry: each slot's name, and a hash table back to the slots.
type names struct {
	text    []byte   // for each slot, a length byte and then NameLength bytes
	stride  int      // bytes of text per slot
	index   []uint32 // slot+1, or 0 where empty; probed linearly and at most half full
	seed    maphash.Seed
	counter limit.Counter // of the longest name
	// One error value per cause, so that a later failure never changes what an
	// earlier error matches.
	duplicate, tooLong, invalid nameError
}

func nameIndexSize(capacity int) int { return 2 << bits.Len(uint(max(capacity, 1)-1)) }

func (n *names) init(t *Type, capacity int) {
	n.stride = t.NameLength + 1
	n.text = make([]byte, capacity*n.stride)
	n.index = make([]uint32, nameIndexSize(capacity))
	n.seed = maphash.MakeSeed()
	n.counter = limit.Counter{Key: t.NameKey, Unit: "bytes in a name", Capacity: t.NameLength}
	n.duplicate = nameError{typ: t, cause: ErrDuplicateName}
	n.tooLong = nameError{typ: t, cause: ErrNameTooLong, limit: &n.counter}
	n.invalid = nameError{typ: t, cause: ErrInvalidName}
}

func (n *names) getName(slot uint32) []byte {
	entry := n.text[int(slot)*n.stride:]
	return entry[1:][:entry[0]:entry[0]]
}

// probe returns the index entry that holds name, or the empty entry where it
// would be inserted.
func (n *names) probe(name string) int {
	mask := len(n.index) - 1
	i := int(maphash.String(n.seed, name)) & mask
	for n.index[i] != 0 && string(n.getName(n.index[i]-1)) != name {
		i = (i + 1) & mask
	}
	return i
}

func (n *names) hashIndex(slot uint32) int {
	return int(maphash.Bytes(n.seed, n.getName(slot))) & (len(n.index) - 1)
}

func (n *names) validateName(name string) error {
	switch {
	case len(name) > n.counter.Capacity:
		n.counter.Refusals++
		return n.tooLong.withName(name)
	case name == "" || !utf8.ValidString(name):
		return n.invalid.withName(name)
	case n.index[n.probe(name)] != 0:
		return n.duplicate.withName(name)
	}
	return nil
}

// add names an unnamed slot. name must have passed validateName.
func (n *names) add(slot uint32, name string) {
	n.index[n.probe(name)] = slot + 1
	entry := n.text[int(slot)*n.stride:]
	entry[0] = byte(copy(entry[1:], name))
	n.counter.SetUsed(len(name))
}

func (n *names) remove(slot uint32) {
	if len(n.getName(slot)) == 0 {
		return
	}
	mask := len(n.index) - 1
	emptyIndex := n.hashIndex(slot)
	for n.index[emptyIndex] != slot+1 {
		emptyIndex = (emptyIndex + 1) & mask
	}
	// Backward-shift deletion: move each entry whose probe sequence crosses
	// emptyIndex.
	for i := (emptyIndex + 1) & mask; n.index[i] != 0; i = (i + 1) & mask {
		if (i-n.hashIndex(n.index[i]-1))&mask >= (i-emptyIndex)&mask {
			n.index[emptyIndex], emptyIndex = n.index[i], i
		}
	}
	n.index[emptyIndex] = 0
	n.text[int(slot)*n.stride] = 0
}

// TakeNamed is [Pool.Take] for an object that [Pool.Find] can look up. If name
// is a duplicate, too long or invalid, it changes no object and returns an
// error.
func (p *Pool) TakeNamed(name string) (Handle, error) {
	if err := p.names.validateName(name); err != nil {
		return Handle{}, err
	}
	h, err := p.Take()
	if err == nil {
		p.names.add(h.Slot, name)
	}
	return h, err
}

// Find returns the live object with that name. Like the other methods on
// names, it needs a [Type] with a NameLength.
func (p *Pool) Find(name string) (Handle, bool) {
	entry := p.names.index[p.names.probe(name)]
	if entry == 0 {
		return Handle{}, false
	}
	return Handle{entry - 1, p.generations[entry-1]}, true
}

// Name returns the name of h's object, which is empty if it has none or h is
// stale. The bytes are the pool's own: read them before the object is released.
func (p *Pool) Name(h Handle) []byte {
	if slot, ok := p.Resolve(h); ok {
		return p.names.getName(slot)
	}
	return nil
}

// NameCounter returns the limit on the length of p's names.
func (p *Pool) NameCounter() *limit.Counter { return &p.names.counter }

// A nameError quotes the start of the latest name that failed for its cause.
type nameError struct {
	typ    *Type
	cause  error
	limit  *limit.Counter
	length int
	start  [48]byte
}

func (e *nameError) withName(name string) error {
	e.length = len(name)
	SetText(e.start[:], name)
	return e
}

func (e *nameError) Error() string {
	name := string(Text(e.start[:]))
	if len(name) < e.length {
		name += "…"
	}
	message := e.typ.Name + " " + strconv.Quote(name) + ": " + e.cause.Error()
	if e.limit != nil {
		message += ", at " + strconv.Itoa(e.length) + " bytes: " + string(e.limit.AppendMessage(nil))
	}
	return message
}

func (e *nameError) Is(target error) bool {
	return target == e.cause || e.limit != nil && target == limit.ErrReached
}
