package vorbis_test

import (
	"fmt"
	"os"

	"github.com/akgl-go/akgl/engine/audio"
	_ "github.com/akgl-go/akgl/engine/desktop/vorbis"
)

func Example() {
	_, err := audio.LoadSound(os.DirFS("testdata"), "stereo.ogg")
	fmt.Println(err)
	// Output: <nil>
}
