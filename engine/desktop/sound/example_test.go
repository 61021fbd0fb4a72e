//go:build cgo

package sound_test

import (
	"log"
	"os"
	"time"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/desktop/sound"
)

func Example() {
	mixer, err := audio.New(audio.Config{})
	if err != nil {
		log.Fatal(err)
	}
	device, err := sound.Open(mixer)
	if err != nil {
		log.Print(err) // The device keeps trying to connect.
	}
	defer device.Close()

	if _, err := mixer.PlayMusicFile(os.DirFS("testdata"), "stereo.flac", 0.5); err != nil {
		log.Fatal(err)
	}
	mixer.Update(0)
	time.Sleep(2 * time.Second)
}
