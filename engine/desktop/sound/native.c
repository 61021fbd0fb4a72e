#include "native.h"

#include <stdlib.h>

#ifdef __linux__
#include <dlfcn.h>
#endif

// miniaudio's header is inside another module, so its structs are opaque here,
// with several times the size that they have in version 0.11.
typedef struct {
	uint64_t opaque[128];
} ma_decoder_config;
enum { decoder_size = 8192, ma_format_f32 = 5 };

void ma_version(uint32_t *major, uint32_t *minor, uint32_t *revision);
ma_decoder_config ma_decoder_config_init(int format, uint32_t channels, uint32_t rate);
int ma_decoder_init_memory(const void *data, size_t size, const ma_decoder_config *config, void *decoder);
int ma_decoder_get_data_format(void *decoder, int *format, uint32_t *channels, uint32_t *rate, uint8_t *map, size_t mapSize);
int ma_decoder_get_length_in_pcm_frames(void *decoder, uint64_t *length);
int ma_decoder_read_pcm_frames(void *decoder, void *out, uint64_t frames, uint64_t *read);
int ma_decoder_seek_to_pcm_frame(void *decoder, uint64_t frame);
int ma_decoder_uninit(void *decoder);

// Reports whether the linked miniaudio matches the declarations above.
int akgl_is_miniaudio_compatible(void) {
	uint32_t major, minor, revision;
	ma_version(&major, &minor, &revision);
	return major == 0 && minor == 11;
}

akgl_opened akgl_decoder_open(const void *file, size_t size) {
	akgl_opened opened = {calloc(1, decoder_size)};
	ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 0, 0);
	if (!opened.decoder || ma_decoder_init_memory(file, size, &config, opened.decoder) != 0) {
		free(opened.decoder);
		return (akgl_opened){0};
	}
	ma_decoder_get_data_format(opened.decoder, NULL, &opened.channels, &opened.rate, NULL, 0);
	ma_decoder_get_length_in_pcm_frames(opened.decoder, &opened.frames);
	return opened;
}

uint64_t akgl_decoder_read(void *decoder, float *samples, uint64_t frames) {
	uint64_t read = 0;
	ma_decoder_read_pcm_frames(decoder, samples, frames, &read);
	return read;
}

// Unlike other seeks in an MP3, this one decodes nothing.
void akgl_decoder_rewind(void *decoder) { ma_decoder_seek_to_pcm_frame(decoder, 0); }

void akgl_decoder_close(void *decoder) {
	ma_decoder_uninit(decoder);
	free(decoder);
}

#ifdef __linux__
static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

// With no sound card, ALSA prints dozens of lines about its configuration. The
// library stays loaded, so that it keeps the handler.
void akgl_quiet_alsa(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_NOW);
	int (*setHandler)(void *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
	if (setHandler) {
		setHandler(ignore);
	}
}
#else
void akgl_quiet_alsa(void) {}
#endif
