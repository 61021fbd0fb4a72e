package akgl_test

import (
	"fmt"

	"github.com/akgl-go/akgl"
)

func Example() {
	fmt.Println("made with akgl", akgl.Version)
}
