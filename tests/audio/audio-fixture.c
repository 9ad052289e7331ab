#include "audio-fixture.h"

#include "base/tw-error.h"

#include <glib/gstdio.h>
#include <math.h>

/* mpg123 rounds a little differently after a seek. */
#define ROUNDING 1e-6

static char *folder;

int fixture_run(void) {
  folder = g_dir_make_tmp("twiddle-test-XXXXXX", NULL);
  g_assert_nonnull(folder);
  int status = g_test_run();
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(files));) {
    g_autofree char *path = fixture_path(name);
    g_unlink(path);
  }
  g_rmdir(folder);
  return status;
}

char *fixture_path(const char *name) {
  return g_build_filename(folder, name, NULL);
}

float *make_samples(gint64 frames, int channels) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  float *samples = g_new0(float, frames *channels);
  for (gint64 i = 0; i < frames; i++)
    for (int c = 0; c < channels; c++) {
      double noise = i % 9000 < 500 ? g_rand_double_range(random, -0.2, 0.2) : 0;
      samples[i * channels + c] = 0.5 * sin(i * (0.05 + 0.02 * c + 2e-7 * i)) + noise;
    }
  return samples;
}

SF_FORMAT_INFO listed_format(int command, int index) {
  SF_FORMAT_INFO info = {.format = index};
  return sf_command(NULL, command, &info, sizeof info) == 0 ? info : (SF_FORMAT_INFO){0};
}

gboolean write_samples(const char *path, SF_INFO info, const float *samples, gint64 frames) {
  SNDFILE *file = sf_open(path, SFM_WRITE, &info);
  if (!file)
    return FALSE;
  gboolean written = sf_writef_float(file, samples, frames) == frames;
  return sf_close(file) == 0 && written;
}

GString *load(const char *path) {
  g_autofree char *content = NULL;
  gsize length = 0;
  g_assert_true(g_file_get_contents(path, &content, &length, NULL));
  return g_string_new_len(content, length);
}

GString *encode(int format, gint64 frames) {
  g_autofree char *path = fixture_path("encoded");
  g_autofree float *samples = make_samples(frames, 2);
  SF_INFO info = {.samplerate = RATE, .channels = 2, .format = format};
  g_assert_true(write_samples(path, info, samples, frames));
  return load(path);
}

char *save(const char *name, const GString *bytes) {
  char *path = fixture_path(name);
  g_unlink(path); /* replacing a file would wait for the disk */
  g_assert_true(g_file_set_contents(path, bytes->str, bytes->len, NULL));
  return path;
}

gsize find_text(const GString *bytes, const char *text) {
  const char *found = memmem(bytes->str, bytes->len, text, strlen(text));
  g_assert_nonnull(found);
  return found - bytes->str;
}

void put_number(GString *bytes, gsize offset, int size, gboolean big_endian, guint64 number) {
  guint64 ordered = big_endian ? GUINT64_TO_BE(number << (64 - 8 * size)) : GUINT64_TO_LE(number);
  g_string_overwrite_len(bytes, offset, (const char *)&ordered, size);
}

void append(GString *bytes, const GString *more) {
  g_string_append_len(bytes, more->str, more->len);
}

GString *make_id3v2(gsize body_size) {
  GString *tag = g_string_new_len("ID3\3\0\0", 6);
  for (int shift = 21; shift >= 0; shift -= 7)
    g_string_append_c(tag, body_size >> shift & 127);
  for (gsize i = 0; i < body_size; i++)
    g_string_append_c(tag, i * 37); /* as loud as cover art */
  return tag;
}

TwSource *open_path(const char *path) {
  g_autoptr(GError) error = NULL;
  TwSource *source = tw_source_open(path, NULL, &error);
  g_assert_no_error(error);
  return source;
}

TwSource *open_bytes(const GString *bytes) {
  g_autofree char *name = g_uuid_string_random();
  g_autofree char *path = save(name, bytes);
  return open_path(path);
}

float *read_frames(TwReader *reader, int channels, gint64 start, gint64 count) {
  g_autoptr(GError) error = NULL;
  g_autofree float *planar = g_new0(float, count *channels);
  g_autofree float **planes = g_new(float *, channels);
  for (int c = 0; c < channels; c++)
    planes[c] = planar + c * count;
  tw_reader_read(reader, start, count, planes, NULL, &error);
  g_assert_no_error(error);

  float *samples = g_new0(float, count *channels);
  for (gint64 i = 0; i < count; i++)
    for (int c = 0; c < channels; c++)
      samples[i * channels + c] = planar[c * count + i];
  return samples;
}

float *read_source(TwSource *source, gint64 start, gint64 count) {
  g_autoptr(TwReader) reader = tw_reader_new(source, NULL);
  return read_frames(reader, tw_source_get_info(source)->channels, start, count);
}

float *decode_path(const char *path, SF_INFO *info) {
  *info = (SF_INFO){0};
  SNDFILE *file = sf_open(path, SFM_READ, info);
  g_assert_nonnull(file);
  float *samples = g_new0(float, info->frames * info->channels);
  info->frames = sf_readf_float(file, samples, info->frames);
  sf_close(file);
  return samples;
}

void assert_close(const float *actual, const float *expected, gint64 count, double tolerance) {
  for (gint64 i = 0; i < count; i++)
    if (!(fabsf(actual[i] - expected[i]) <= tolerance))
      g_error("sample %ld is %.9g, not %.9g", (long)i, actual[i], expected[i]);
}

void assert_audio(TwSource *source, gint64 start, gint64 count, const GString *sound) {
  g_autofree char *path = save("sound", sound);
  SF_INFO info;
  g_autofree float *expected = decode_path(path, &info);
  g_assert_cmpint(info.frames, >=, count);
  g_assert_cmpint(tw_source_get_info(source)->channels, ==, info.channels);
  g_assert_cmpfloat(tw_source_get_info(source)->sample_rate, ==, info.samplerate);
  g_autofree float *actual = read_source(source, start, count);
  assert_close(actual, expected, count * info.channels, ROUNDING);
}

void assert_warning(TwSource *source, const char *words) {
  g_assert_true(tw_source_inspect(source, NULL, NULL));
  g_auto(GStrv) warnings = tw_source_dup_warnings(source);
  g_autofree char *all = g_strjoinv(" | ", warnings);
  if (g_strv_length(warnings) != (words != NULL) || (words && !strstr(all, words)))
    g_error("expected the warning “%s”, got “%s”", words ? words : "", all);
}

void assert_reads_as(const GString *bytes, const GString *sound, const char *warning) {
  g_autofree char *path = save("sound", sound);
  SF_INFO info;
  g_free(decode_path(path, &info));
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, info.frames);
  assert_audio(source, 0, info.frames, sound);
  assert_warning(source, warning);
}

void assert_path_refused(const char *path, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_source_open(path, NULL, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_AUDIO);
  if (!strstr(error->message, words))
    g_error("expected a refusal with “%s”, got “%s”", words, error->message);
}

void assert_refused(const GString *bytes, const char *words) {
  g_autofree char *path = save("refused.mp3", bytes);
  assert_path_refused(path, words);
}
