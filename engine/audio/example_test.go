package audio_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/engine/audio"
)

func Example() {
	mixer, err := audio.New(audio.Config{})
	if err != nil {
		log.Fatal(err)
	}
	blip, err := audio.NewSound([]float32{0.5, -0.5}, 1, audio.Rate)
	if err != nil {
		log.Fatal(err)
	}

	// In a frame:
	voice := mixer.Play(blip)
	mixer.SetPan(voice, -0.5)
	mixer.Update(1.0 / 60)

	// On the device's thread:
	out := make([]float32, 6)
	mixer.Mix(out)
	fmt.Println(out)
	// Output: [0.5 0.25 -0.5 -0.25 0 0]
}
