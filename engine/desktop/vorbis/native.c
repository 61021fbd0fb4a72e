#include "native.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

struct akgl_vorbis {
	OggVorbis_File ogg;
	const char *file;
	int64_t size, offset;
	int channels;
	int gapCount;
};

static size_t readMemory(void *to, size_t size, size_t count, void *source) {
	akgl_vorbis *v = source;
	size_t left = (size_t)(v->size - v->offset) / size;
	count = count < left ? count : left;
	memcpy(to, v->file + v->offset, size * count);
	v->offset += size * count;
	return count;
}

static int seekMemory(void *source, ogg_int64_t offset, int whence) {
	akgl_vorbis *v = source;
	offset += whence == SEEK_CUR ? v->offset : whence == SEEK_END ? v->size : 0;
	if (offset < 0 || offset > v->size) {
		return -1;
	}
	v->offset = offset;
	return 0;
}

static long tellMemory(void *source) { return (long)((akgl_vorbis *)source)->offset; }

// Returns the length in frames. ov_pcm_total takes audio on the header page for
// a start offset, so a stream that has one is measured by decoding its start.
static int64_t measureLength(akgl_vorbis *v) {
	enum { measuredFrames = 1 << 19 }; // more than two pages can hold at the usual block sizes
	int64_t total = ov_pcm_total(&v->ogg, -1), decoded = 0;
	if (v->ogg.pcmlengths[0] == 0) {
		return total;
	}
	akgl_vorbis_rewind(v);
	for (float **planes; decoded < measuredFrames;) {
		long n = ov_read_float(&v->ogg, &planes, measuredFrames, NULL);
		if (n <= 0 && n != OV_HOLE) {
			return decoded;
		}
		decoded += n > 0 ? n : 0;
	}
	return total + decoded - ov_pcm_tell(&v->ogg);
}

akgl_vorbis_opened akgl_vorbis_open(const void *file, size_t size) {
	akgl_vorbis *v = calloc(1, sizeof *v);
	if (v) {
		v->file = file;
		v->size = size;
	}
	if (!v || ov_open_callbacks(v, &v->ogg, NULL, 0, (ov_callbacks){readMemory, seekMemory, NULL, tellMemory}) != 0) {
		free(v);
		return (akgl_vorbis_opened){0};
	}
	vorbis_info *info = ov_info(&v->ogg, 0);
	v->channels = info->channels;
	akgl_vorbis_opened opened = {v, (int)info->rate, info->channels, measureLength(v)};
	for (int link = 1; link < ov_streams(&v->ogg); link++) {
		vorbis_info *other = ov_info(&v->ogg, link);
		opened.mixed |= other->rate != info->rate || other->channels != info->channels;
	}
	akgl_vorbis_rewind(v);
	return opened;
}

// For each channel count, the Vorbis channel that each of WAV's comes from.
static const unsigned char wavOrder[9][8] = {
	{0},
	{0},
	{0, 1},
	{0, 2, 1},
	{0, 1, 2, 3},
	{0, 2, 1, 3, 4},
	{0, 2, 1, 5, 3, 4},
	{0, 2, 1, 6, 5, 3, 4},
	{0, 2, 1, 7, 5, 6, 3, 4},
};

// Needs a stream of at most eight channels.
int akgl_vorbis_read(akgl_vorbis *v, float *samples, int frames) {
	float **planes;
	long n;
	while ((n = ov_read_float(&v->ogg, &planes, frames, NULL)) == OV_HOLE) {
		v->gapCount++; // A corrupt page is skipped.
	}
	v->gapCount += n < 0;
	for (long i = 0; i < n; i++) {
		for (int c = 0; c < v->channels; c++) {
			*samples++ = planes[wavOrder[v->channels][c]][i];
		}
	}
	return n > 0 ? (int)n : 0;
}

int akgl_vorbis_count_gaps(akgl_vorbis *v) { return v->gapCount; }

// ov_pcm_seek, and a newly opened stream, would skip any audio packets that
// share a page with the headers.
void akgl_vorbis_rewind(akgl_vorbis *v) {
	ov_raw_seek(&v->ogg, 0);
	v->gapCount = 0;
}

void akgl_vorbis_close(akgl_vorbis *v) {
	ov_clear(&v->ogg);
	free(v);
}
