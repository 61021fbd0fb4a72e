#include "_cgo_export.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#endif

// miniaudio's header is inside another module. These are the leading fields of
// its structs in version 0.11, padded to several times their full size.
typedef struct {
	void *context;
	int type;
	uint32_t sampleRate;
	int state;
	void *onData, *onNotification, *onStop;
	uintptr_t userData;
	uint64_t padding[4096];
} ma_device;

typedef struct {
	int type;
	uint32_t sampleRate, periodSizeInFrames, periodSizeInMilliseconds, periods;
	int performanceProfile;
	uint8_t flags[4];
	void (*dataCallback)(ma_device *device, void *output, const void *input, uint32_t frameCount);
	void *notificationCallback, *stopCallback;
	uintptr_t userData;
	struct {
		uint32_t format, channels, sampleRateIn, sampleRateOut, algorithm;
		void *backendVTable, *backendUserData;
		uint32_t filterOrder;
	} resampling;
	struct {
		void *deviceID;
		uint32_t format, channels;
	} playback;
	uint64_t padding[128];
} ma_device_config;

enum { ma_device_type_playback = 1, ma_format_f32 = 5 };

ma_device_config ma_device_config_init(int type);
int ma_device_init_ex(const int *backends, uint32_t backendCount, const void *contextConfig, const ma_device_config *config, ma_device *device);
int ma_device_start(ma_device *device);
int ma_device_stop(ma_device *device);
void ma_device_uninit(ma_device *device);

static void fillBuffer(ma_device *device, void *output, const void *input, uint32_t frameCount) {
	akglMixSamples(device->userData, output, frameCount);
}

void *akgl_device_open(int backend, uint32_t sampleRate, uintptr_t handle) {
	ma_device_config config = ma_device_config_init(ma_device_type_playback);
	config.sampleRate = sampleRate;
	config.dataCallback = fillBuffer;
	config.userData = handle;
	config.playback.format = ma_format_f32;
	config.playback.channels = 2;
	ma_device *device = calloc(1, sizeof *device);
	if (device && ma_device_init_ex(&backend, 1, NULL, &config, device) != 0) {
		free(device);
		return NULL;
	}
	return device;
}

int akgl_device_start(void *device) { return ma_device_start(device) == 0; }

void akgl_device_close(void *device) {
	// ma_device_uninit alone blocks forever if the sound server has died, since
	// only ma_device_stop wakes the device's thread.
	ma_device_stop(device);
	ma_device_uninit(device);
	free(device);
}

void akgl_sleep_milliseconds(int milliseconds) {
#ifdef _WIN32
	Sleep(milliseconds);
#else
	poll(NULL, 0, milliseconds);
#endif
}
