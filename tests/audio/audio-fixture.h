#pragma once

#include "audio/tw-reader.h"

#include <sndfile.h>

/* Makes audio files as bytes, for tests to damage and open. */

#define RATE 48000
#define WAV16 (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define FLOAT_WAV (SF_FORMAT_WAV | SF_FORMAT_FLOAT)
#define FLAC16 (SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define OPUS (SF_FORMAT_OGG | SF_FORMAT_OPUS)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)

/* g_test_run(), with a temporary folder for the files. */
int fixture_run(void);
char *fixture_path(const char *name);

/* Interleaved sweeps with bursts of noise: no passage or channel equals another. */
float *make_samples(gint64 frames, int channels);

/* One of the containers or encodings that libsndfile lists; past the last, its format is 0. */
SF_FORMAT_INFO listed_format(int command, int index);

/* Writes `path` with libsndfile; FALSE if it cannot write that format. */
gboolean write_samples(const char *path, SF_INFO info, const float *samples, gint64 frames);

/* A stereo file of make_samples(). */
GString *encode(int format, gint64 frames);
GString *load(const char *path);
char *save(const char *name, const GString *bytes);

gsize find_text(const GString *bytes, const char *text);
void put_number(GString *bytes, gsize offset, int size, gboolean big_endian, guint64 number);
void append(GString *bytes, const GString *more);
GString *make_id3v2(gsize body_size);

TwSource *open_path(const char *path);
TwSource *open_bytes(const GString *bytes);

/* Interleaved frames, read through `reader`. */
float *read_frames(TwReader *reader, int channels, gint64 start, gint64 count);
float *read_source(TwSource *source, gint64 start, gint64 count);

/* What libsndfile alone decodes from a sound file, interleaved. */
float *decode_path(const char *path, SF_INFO *info);

void assert_close(const float *actual, const float *expected, gint64 count, double tolerance);

/* `count` frames of the source from `start` equal the first frames of the file `sound`. */
void assert_audio(TwSource *source, gint64 start, gint64 count, const GString *sound);

/* The source has one warning, which holds `words`; or none, if they are NULL. */
void assert_warning(TwSource *source, const char *words);

/* `bytes` give all the audio of `sound` and no more, with that warning. */
void assert_reads_as(const GString *bytes, const GString *sound, const char *warning);

void assert_path_refused(const char *path, const char *words);
void assert_refused(const GString *bytes, const char *words);
