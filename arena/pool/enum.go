package pool

import (
	"math/bits"
	"strconv"
)

// Format returns the name of the enum's value v. It allocates only for a
// number that has no name, which it writes as "Team(7)".
func (e *Enum) Format(v uint64) string {
	if v < uint64(len(e.Values)) {
		return e.Values[v].Name
	}
	return e.Name + "(" + strconv.FormatUint(v, 10) + ")"
}

// FormatFlags returns the names of the bits set in v, as "poisoned|shielded",
// or "0" for none. It allocates unless one name is enough.
func (e *Enum) FormatFlags(v uint64) string {
	lowest := bits.TrailingZeros64(v)
	switch rest := v & (v - 1); {
	case v == 0:
		return "0"
	case lowest >= len(e.Values):
		return "0x" + strconv.FormatUint(v, 16)
	case rest != 0:
		return e.Values[lowest].Name + "|" + e.FormatFlags(rest)
	}
	return e.Values[lowest].Name
}
