//go:build !amd64 || purego

package rows

const hasVectorPacker = false

func runVectorOp(*vectorOp, *byte, *byte, uintptr, uintptr, int) bool {
	panic("rows: no vector packer on this processor")
}
