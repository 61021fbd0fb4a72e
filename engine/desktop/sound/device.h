// miniaudio's playback device. malgo compiles it in, but its wrapper allocates
// on the Go heap for each attempt to open one.

#include <stdint.h>

// Values of ma_backend.
enum {
	akgl_backend_wasapi = 0,
	akgl_backend_dsound = 1,
	akgl_backend_winmm = 2,
	akgl_backend_coreaudio = 3,
	akgl_backend_sndio = 4,
	akgl_backend_oss = 6,
	akgl_backend_pulseaudio = 7,
	akgl_backend_alsa = 8,
	akgl_backend_null = 14,
};

// Returns the backend's default device, stopped, or NULL if it has none. Once
// started, the device passes handle to akglMixSamples.
void *akgl_device_open(int backend, uint32_t sampleRate, uintptr_t handle);
// Returns whether the device started.
int akgl_device_start(void *device);
void akgl_device_close(void *device);
void akgl_sleep_milliseconds(int milliseconds);
