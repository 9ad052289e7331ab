#pragma once

#include "audio-fixture.h"

/* Makes files, and reference samples, with the ffmpeg program. */

/* Each skips the test and returns FALSE if what it names is missing. */
gboolean require_ffmpeg_program(void);
gboolean require_ffmpeg_module(void); /* and the program */

/* Runs ffmpeg in the fixture's folder, with arguments as a shell would split them. */
gboolean try_ffmpeg(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define run_ffmpeg(...) g_assert_true(try_ffmpeg(__VA_ARGS__))

/* Writes make_samples() as a WAV. */
void write_named(const char *name, int rate, int channels, gint64 frames);

GString *load_named(const char *name);
TwSource *open_named(const char *name, TwOpenOptions options);

/* The amplitude of the sine at `hz` in a channel's `count` frames from `start`. */
double amplitude_at(TwSource *source, int channel, gint64 start, gint64 count, double hz);
