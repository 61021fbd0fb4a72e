// miniaudio's decoders, which malgo compiles in but does not export.

#include <stddef.h>
#include <stdint.h>

typedef struct {
	void *decoder; // NULL if the file cannot be decoded
	uint32_t rate, channels;
	uint64_t frames;
} akgl_opened;

int akgl_is_miniaudio_compatible(void);
akgl_opened akgl_decoder_open(const void *file, size_t size);
uint64_t akgl_decoder_read(void *decoder, float *samples, uint64_t frames);
void akgl_decoder_rewind(void *decoder);
void akgl_decoder_close(void *decoder);

void akgl_quiet_alsa(void);
