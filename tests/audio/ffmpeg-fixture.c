#include "ffmpeg-fixture.h"

#include "config.h"

#include <complex.h>
#include <math.h>

gboolean require_ffmpeg_program(void) {
  g_autofree char *program = g_find_program_in_path("ffmpeg");
  if (!program)
    g_test_skip("The ffmpeg program is not installed");
  return program != NULL;
}

gboolean require_ffmpeg_module(void) {
  if (!TW_HAVE_FFMPEG)
    g_test_skip("Built without FFmpeg");
  return TW_HAVE_FFMPEG && require_ffmpeg_program();
}

gboolean try_ffmpeg(const char *format, ...) {
  va_list list;
  va_start(list, format);
  g_autofree char *arguments = g_strdup_vprintf(format, list);
  va_end(list);
  g_autofree char *command = g_strconcat("ffmpeg -nostdin -y -v error ", arguments, NULL);
  g_autofree char *folder = fixture_path(".");
  g_autofree char *messages = NULL;
  g_auto(GStrv) words = NULL;
  int status = -1;
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  g_assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &messages,
                             &status, NULL));
  if (status != 0)
    g_test_message("%s: %s", command, messages);
  return status == 0;
}

void write_named(const char *name, int rate, int channels, gint64 frames) {
  g_autofree char *path = fixture_path(name);
  g_autofree float *samples = make_samples(frames, channels);
  SF_INFO info = {.samplerate = rate, .channels = channels, .format = WAV16};
  g_assert_true(write_samples(path, info, samples, frames));
}

GString *load_named(const char *name) {
  g_autofree char *path = fixture_path(name);
  return load(path);
}

TwSource *open_named(const char *name, TwOpenOptions options) {
  g_autofree char *path = fixture_path(name);
  g_autoptr(GError) error = NULL;
  TwSource *source = tw_source_open_with(path, &options, NULL, &error);
  g_assert_no_error(error);
  return source;
}

double amplitude_at(TwSource *source, int channel, gint64 start, gint64 count, double hz) {
  const TwSourceInfo *info = tw_source_get_info(source);
  g_assert_cmpint(start + count, <=, info->frames);
  g_autofree float *samples = read_source(source, start, count);
  double complex sum = 0;
  for (gint64 i = 0; i < count; i++) {
    double hann = 1 - cos(2 * G_PI * i / count);
    sum += hann * samples[i * info->channels + channel] *
           cexp(-2 * G_PI * I * hz * i / info->sample_rate);
  }
  return 2 * cabs(sum) / count;
}
