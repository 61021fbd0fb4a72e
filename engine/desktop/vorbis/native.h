// libvorbisfile reading from memory.

#include <stddef.h>
#include <stdint.h>

typedef struct akgl_vorbis akgl_vorbis;

typedef struct {
	akgl_vorbis *decoder; // NULL if the file cannot be decoded
	int rate, channels;
	int64_t frames;
	int mixed; // the file chains streams that differ in rate or channels
} akgl_vorbis_opened;

akgl_vorbis_opened akgl_vorbis_open(const void *file, size_t size);
int akgl_vorbis_read(akgl_vorbis *v, float *samples, int frames);
int akgl_vorbis_count_gaps(akgl_vorbis *v); // since the last rewind
void akgl_vorbis_rewind(akgl_vorbis *v);
void akgl_vorbis_close(akgl_vorbis *v);
