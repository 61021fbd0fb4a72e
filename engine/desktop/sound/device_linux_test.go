//go:build cgo

package sound_test

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/cmplx"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/desktop/sound"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/pulsetest"
	"github.com/akgl-go/akgl/internal/tonetest"
)

// findDominantFrequency returns the dominant frequency in a channel, to 5 Hz, and its amplitude.
func findDominantFrequency(samples []float32, channel int) (hz int, amplitude float64) {
	for frequency := 100; frequency <= 2000; frequency += 5 {
		var sum complex128
		phase, rotation := complex(1, 0), cmplx.Rect(1, 2*math.Pi*float64(frequency)/audio.Rate)
		for i := channel; i < len(samples); i += 2 {
			sum += phase * complex(float64(samples[i]), 0)
			phase *= rotation
		}
		if a := 4 * cmplx.Abs(sum) / float64(len(samples)); a > amplitude {
			hz, amplitude = frequency, a
		}
	}
	return hz, amplitude
}

// waitForTone records until a tenth of a second holds the tone at its full volume. A
// busy machine drops samples, so not every tenth does.
func waitForTone(t *testing.T, recording io.Reader, left, right int) {
	t.Helper()
	samples := make([]float32, 2*audio.Rate/10)
	var hz [2]int
	var amplitude [2]float64
	for range 100 {
		if err := binary.Read(recording, binary.LittleEndian, samples); err != nil {
			t.Fatal(err)
		}
		for c := range hz {
			hz[c], amplitude[c] = findDominantFrequency(samples, c)
		}
		if hz == [2]int{left, right} && math.Abs(amplitude[0]-0.5) < 0.01 && math.Abs(amplitude[1]-0.5) < 0.01 {
			return
		}
	}
	t.Fatalf("recorded %v Hz at %.2f, expected %d and %d Hz at 0.5", hz, amplitude, left, right)
}

func startPlayback(t *testing.T, name string) (*audio.Mixer, *sound.Device) {
	mixer := tonetest.NewMixer(t, 0)
	device, err := sound.Open(mixer)
	if err != nil && !errors.Is(err, sound.ErrNoDevice) || (err == nil) != device.Connected() {
		t.Fatalf("Open returned %v, and Connected is %v", err, device.Connected())
	}
	t.Cleanup(device.Close)
	if _, err := mixer.PlayMusicFile(testdata, name, 0); err != nil {
		t.Fatal(err)
	}
	mixer.Update(0)
	return mixer, device
}

func startRecording(t *testing.T, source string) io.Reader {
	recorder := exec.Command("parec", "-d", source, "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=20")
	recording, err := recorder.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	pulsetest.StartProcess(t, recorder)
	return recording
}

func TestToneReachesARealServerWhileNoFrameRuns(t *testing.T) {
	pulsetest.Start(t)
	recording := startRecording(t, pulsetest.MonitorSource)
	mixer, _ := startPlayback(t, "stereo.flac")
	for range 6 { // more than twice through the loop
		waitForTone(t, recording, tonetest.LeftHz, tonetest.RightHz)
	}
	mixer.SetPitch(mixer.Music(), 1.5)
	mixer.Update(0)
	waitForTone(t, recording, tonetest.LeftHz*3/2, tonetest.RightHz*3/2)
}

func TestDeviceThreadAllocatesNothing(t *testing.T) {
	pulsetest.Start(t)
	_, device := startPlayback(t, "stereo.mp3")
	// The runtime allocates now and then for itself, so one interval with no allocation passes.
	var before, after runtime.MemStats
	for range 5 {
		callbackCount := device.CallbackCount()
		runtime.ReadMemStats(&before)
		time.Sleep(300 * time.Millisecond)
		runtime.ReadMemStats(&after)
		if device.CallbackCount() > callbackCount && after.Mallocs == before.Mallocs {
			return
		}
	}
	t.Errorf("the device did not run, or made %d allocations", after.Mallocs-before.Mallocs)
}

func TestCloseReturnsAfterTheServerDies(t *testing.T) {
	kill := pulsetest.Start(t)
	mixer, device := startPlayback(t, "stereo.flac")
	kill()
	time.Sleep(100 * time.Millisecond)
	mixer.Update(0.1)
	closed := make(chan struct{})
	go func() {
		device.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(10 * time.Second):
		panic("Close hangs") // So would the test's own cleanup.
	}
}

func TestNoDeviceIsAnError(t *testing.T) {
	pulsetest.Isolate(t)
	device, err := sound.Open(tonetest.NewMixer(t, 0))
	if !errors.Is(err, sound.ErrNoDevice) {
		t.Errorf("actual %v", err)
	}
	device.Close()
}

func waitUntil(t *testing.T, description string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", description)
		}
	}
}

func TestPlaybackFollowsAServerThatStartsLateAndRestartsWithoutAllocation(t *testing.T) {
	socket := pulsetest.Isolate(t)
	_, device := startPlayback(t, "stereo.flac")
	if device.Connected() {
		t.Fatal("connected without a server")
	}
	sites := alloctest.Find(func() {
		for range 2 {
			callbackCount := device.CallbackCount()
			waitUntil(t, "the mixer advances without a device", func() bool { return device.CallbackCount() > callbackCount })
			kill := pulsetest.StartAt(t, socket)
			waitUntil(t, "the device connects", device.Connected)
			waitForTone(t, startRecording(t, pulsetest.MonitorSource), tonetest.LeftHz, tonetest.RightHz)
			kill()
			waitUntil(t, "the device disconnects", func() bool { return !device.Connected() })
		}
	})
	for _, site := range sites {
		if strings.Contains(site.String(), "/engine/desktop/sound.") {
			t.Error(site)
		}
	}
}

func TestPlaybackFollowsTheDefaultOutput(t *testing.T) {
	pulsetest.Start(t)
	startPlayback(t, "stereo.flac")
	runPactl := func(args ...string) string {
		output, err := exec.Command("pactl", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("pactl %v: %v\n%s", args, err, output)
		}
		return strings.TrimSpace(string(output))
	}
	module := runPactl("load-module", "module-null-sink", "sink_name=headset", "norewinds=1")
	runPactl("set-default-sink", "headset")
	waitForTone(t, startRecording(t, "headset.monitor"), tonetest.LeftHz, tonetest.RightHz)
	runPactl("unload-module", module)
	waitForTone(t, startRecording(t, pulsetest.MonitorSource), tonetest.LeftHz, tonetest.RightHz)
}
