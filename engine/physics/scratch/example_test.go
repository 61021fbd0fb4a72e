package scratch_test

import (
	"fmt"

	"github.com/akgl-go/akgl/engine/physics/scratch"
)

func ExampleSize() {
	fmt.Println(scratch.Size(1024, 4096, 256)>>10, "KiB")
	// Output: 3598 KiB
}
