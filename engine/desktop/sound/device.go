package sound

// #cgo linux LDFLAGS: -ldl
// #include "device.h"
// #include "native.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/cgo"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/akgl-go/akgl/engine/audio"
	_ "github.com/gen2brain/malgo" // for its copy of miniaudio
)

// ErrNoDevice matches, by [errors.Is], every error of [Open].
var ErrNoDevice = errors.New("there is no sound device, so the game is silent until one is connected")

// desktopBackends are in order of preference.
var desktopBackends = [...]C.int{
	C.akgl_backend_wasapi, C.akgl_backend_dsound, C.akgl_backend_winmm, C.akgl_backend_coreaudio,
	C.akgl_backend_sndio, C.akgl_backend_oss, C.akgl_backend_pulseaudio, C.akgl_backend_alsa,
}

// The monitor measures time by counting its sleeps, so that a suspended process
// does not mistake the gap for a stalled device.
const (
	pollMilliseconds = 25
	// stallPollCount is the number of polls without a request for samples after
	// which a device counts as lost.
	stallPollCount = 1500 / pollMilliseconds
	// retryPollCount is the number of polls between attempts to open a device.
	retryPollCount = 500 / pollMilliseconds
	// startPollCount limits the wait for a new device's first request for samples.
	startPollCount = 250 / pollMilliseconds
)

// blockTimeout limits how long Open and Close wait for an unresponsive sound server.
const blockTimeout = 3 * time.Second

// A Device plays a mixer on the system's default output. It follows a change of
// the default, and reconnects when a device or the sound server returns. Without
// an output it discards the samples in real time, so that sound resumes at the
// right position. It does not allocate after [Open].
type Device struct {
	mixer         *audio.Mixer
	callbackCount atomic.Uint32
	connected     atomic.Bool
	closing       atomic.Bool
	closed        chan struct{}

	// Only the monitor goroutine uses these.
	handle   cgo.Handle
	output   unsafe.Pointer // a real device or the null device; nil if neither opened
	backends []C.int        // those still worth trying
}

// Open starts playing mixer, whose Mix method then belongs to the Device. If the
// system has no output, Open returns [ErrNoDevice] together with a Device that
// keeps trying: log the error, continue, and close the Device as usual.
func Open(mixer *audio.Mixer) (*Device, error) {
	if C.akgl_is_miniaudio_compatible() == 0 {
		return nil, fmt.Errorf("%w (malgo's miniaudio is not version 0.11; require the version of malgo in akgl's go.mod)", ErrNoDevice)
	}
	C.akgl_quiet_alsa()
	d := &Device{mixer: mixer, closed: make(chan struct{}), backends: desktopBackends[:]}
	d.handle = cgo.NewHandle(d)
	started := make(chan struct{})
	go d.runMonitor(started)
	waitWithTimeout(started)
	if !d.Connected() {
		return d, ErrNoDevice
	}
	return d, nil
}

// Connected reports whether the sound reaches a real output.
func (d *Device) Connected() bool { return d != nil && d.connected.Load() }

// Close stops the sound and releases the device. It does nothing on a Device
// that is nil or already closed.
func (d *Device) Close() {
	if d != nil && !d.closing.Swap(true) {
		waitWithTimeout(d.closed)
	}
}

func waitWithTimeout(done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(blockTimeout):
	}
}

// runMonitor owns the output until Close. It sleeps in C, because Go's timers allocate.
func (d *Device) runMonitor(started chan<- struct{}) {
	runtime.LockOSThread() // WASAPI initializes COM for the thread that opens a device.
	defer runtime.UnlockOSThread()
	defer close(d.closed)
	defer d.handle.Delete()
	defer d.closeOutput()

	// The runtime allocates when a C thread first calls Go. Let that happen
	// before Open returns, and not in a frame.
	d.connect()
	for i := 0; i < startPollCount && d.callbackCount.Load() == 0; i++ {
		C.akgl_sleep_milliseconds(pollMilliseconds)
	}
	close(started)

	lastCallbackCount, idlePollCount := d.callbackCount.Load(), 0
	for !d.closing.Load() {
		C.akgl_sleep_milliseconds(pollMilliseconds)
		idlePollCount++
		if count := d.callbackCount.Load(); count != lastCallbackCount && d.Connected() {
			lastCallbackCount, idlePollCount = count, 0
		}
		if idlePollCount >= stallPollCount || idlePollCount >= retryPollCount && !d.Connected() {
			d.connect()
			idlePollCount = 0
		}
	}
}

// connect replaces the output with the default device of the first backend that
// has one, or else with the null device.
func (d *Device) connect() {
	if d.Connected() {
		d.closeOutput() // An exclusive device cannot be opened twice.
	}
	for i, backend := range d.backends {
		if d.openOutput(backend) {
			// A later fallback to ALSA would take the hardware from a sound
			// server that is restarting.
			d.backends = d.backends[:i+1]
			d.connected.Store(true)
			return
		}
	}
	d.connected.Store(false)
	if d.output == nil {
		d.openOutput(C.akgl_backend_null)
	}
}

// openOutput reports whether it replaced the output with backend's default device.
func (d *Device) openOutput(backend C.int) bool {
	output := C.akgl_device_open(backend, audio.Rate, C.uintptr_t(d.handle))
	if output == nil {
		return false
	}
	d.closeOutput() // Only one thread may mix at a time.
	if d.output = output; C.akgl_device_start(output) == 0 {
		d.closeOutput()
	}
	return d.output != nil
}

func (d *Device) closeOutput() {
	if d.output != nil {
		C.akgl_device_close(d.output)
		d.output = nil
	}
}

// akglMixSamples runs on the device's thread. The buffer arrives zeroed.
//
//export akglMixSamples
func akglMixSamples(handle C.uintptr_t, samples *C.float, frameCount C.uint32_t) {
	d := cgo.Handle(handle).Value().(*Device)
	if !d.closing.Load() {
		d.mixer.Mix(unsafe.Slice((*float32)(unsafe.Pointer(samples)), 2*frameCount))
	}
	d.callbackCount.Add(1)
}
