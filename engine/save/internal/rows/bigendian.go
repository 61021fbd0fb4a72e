//go:build mips || mips64 || ppc64 || s390x

package rows

// Values go between memory and a save as they are, and saves are little-endian.
var _ = akglNeedsALittleEndianProcessor
