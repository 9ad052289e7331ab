/* Pipes, files that change while open, and many threads on one source. */
#include "audio/files/tw-cache.h"
#include "base/tw-error.h"
#include "base/tw-parallel.h"
#include "ffmpeg-fixture.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>

#define FRAMES 60000
#define NOBODY 65534

typedef struct {
  const char *path;
  const GString *bytes;
} Feed;

static void write_to(const char *path, const char *mode, const GString *bytes) {
  FILE *stream = fopen(path, mode);
  g_assert_nonnull(stream);
  g_assert_cmpuint(fwrite(bytes->str, 1, bytes->len, stream), ==, bytes->len);
  g_assert_no_errno(fclose(stream));
}

static gpointer feed_pipe(gpointer data) {
  const Feed *feed = data;
  write_to(feed->path, "w", feed->bytes);
  return NULL;
}

static void test_pipe(gconstpointer as_standard_input) {
  static const int formats[] = {WAV16, FLAC16, MP3};
  g_autofree char *path = fixture_path("pipe");
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_unlink(path); /* standard input still holds the last one open */
    g_assert_no_errno(mkfifo(path, 0600));
    g_autoptr(GString) sound = encode(formats[i], FRAMES);
    Feed feed = {path, sound};
    GThread *writer = g_thread_new("writer", feed_pipe, &feed);
    if (as_standard_input)
      g_assert_nonnull(freopen(path, "r", stdin));
    g_autoptr(TwSource) source = open_path(as_standard_input ? "-" : path);
    g_thread_join(writer);
    g_assert_cmpint(tw_source_get_info(source)->frames, ==, FRAMES);
    g_assert_cmpstr(tw_source_get_info(source)->path, ==, as_standard_input ? NULL : path);
    assert_audio(source, 0, FRAMES, sound);
    assert_warning(source, NULL);
  }
}

static gpointer cancel_soon(gpointer cancellable) {
  g_usleep(20000);
  g_cancellable_cancel(cancellable);
  return NULL;
}

static void test_cancel(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autofree char *path = fixture_path("pipe with no writer");
  g_assert_no_errno(mkfifo(path, 0600));
  GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
  g_assert_null(tw_source_open(path, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join(thread);

  g_clear_error(&error);
  g_autoptr(GString) sound = encode(FLAC16, FRAMES);
  g_autoptr(TwSource) source = open_bytes(sound);
  g_assert_false(tw_source_inspect(source, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_not_files(void) {
  g_autofree char *path = fixture_path("absent.wav");
  assert_path_refused(path, "No such file");
  assert_path_refused(g_get_tmp_dir(), "is a folder");
  assert_path_refused("/dev/null", "device");
}

static void test_no_permission(void) {
  g_autoptr(GString) sound = encode(WAV16, 10);
  g_autofree char *path = save("private.wav", sound);
  g_assert_no_errno(g_chmod(path, 0));
  uid_t user = geteuid();
  if (user == 0 && seteuid(NOBODY) < 0) {
    g_test_skip("root may read any file, and cannot become another user here");
    return;
  }
  assert_path_refused(path, "Permission denied");
  g_assert_no_errno(seteuid(user));
}

static void test_deleted_or_replaced(gconstpointer replace) {
  g_autoptr(GString) sound = encode(FLAC16, FRAMES);
  g_autofree char *path = save("take", sound);
  g_autoptr(TwSource) source = open_path(path);
  if (replace)
    g_assert_true(g_file_set_contents(path, "something else", -1, NULL));
  else
    g_assert_no_errno(g_unlink(path));
  assert_audio(source, 0, FRAMES, sound);
  assert_warning(source, "deleted or replaced");
}

static void assert_change_is_an_error(int format, const GString *replacement) {
  g_autoptr(GString) sound = encode(format, FRAMES);
  g_autofree char *path = save("take", sound);
  /* A coarse clock could give the rewritten file the same time. */
  g_assert_no_errno(utimensat(AT_FDCWD, path, (struct timespec[2]){{1, 0}, {1, 0}}, 0));
  g_autoptr(TwSource) source = open_path(path);
  tw_source_enable_cache(source);
  g_autoptr(TwReader) reader = tw_reader_new(source, NULL);
  g_free(read_frames(reader, 2, 0, 10));

  write_to(path, "w", replacement);
  for (gint64 start = 0; start < FRAMES; start += FRAMES / 2) {
    g_autoptr(GError) error = NULL;
    float left[10];
    g_assert_false(tw_reader_read(reader, start, 10, (float *[]){left, NULL}, NULL, &error));
    g_assert_error(error, TW_ERROR, TW_ERROR_AUDIO);
    g_assert_nonnull(strstr(error->message, "shortened or rewritten"));
  }
}

static void test_shortened_or_rewritten(void) {
  g_autoptr(GString) shorter = encode(WAV16, 100);
  g_autoptr(GString) as_long = encode(WAV16 | SF_ENDIAN_BIG, FRAMES);
  g_autoptr(GString) longer = encode(FLOAT_WAV, FRAMES);
  assert_change_is_an_error(WAV16, shorter);
  assert_change_is_an_error(FLAC16, shorter);
  assert_change_is_an_error(WAV16, as_long);
  assert_change_is_an_error(WAV16, longer);
}

static void test_still_recording(void) {
  g_autoptr(GString) sound = encode(WAV16, FRAMES);
  g_autofree char *path = save("take", sound);
  g_autoptr(TwSource) source = open_path(path);
  write_to(path, "a", sound);
  assert_audio(source, 0, FRAMES, sound);
}

typedef struct {
  TwSource *source;
  const float *expected;
} Shared;

static void read_somewhere(size_t task, unsigned worker, gpointer data) {
  const Shared *shared = data;
  gint64 start = (gint64)task * 7919 % (FRAMES - 5000);
  g_autofree float *actual = read_source(shared->source, start, 5000);
  assert_close(actual, shared->expected + 2 * start, 2 * 5000, 0);
  if (task == 8)
    tw_source_enable_cache(shared->source);
  g_strfreev(tw_source_dup_warnings(shared->source));
}

static void test_threads(void) {
  g_autoptr(GString) sound = encode(VORBIS, FRAMES);
  g_autoptr(TwSource) source = open_bytes(sound);
  g_autofree float *expected = read_source(source, 0, FRAMES);
  tw_parallel_for(4, 48, read_somewhere, &(Shared){source, expected});

  g_autofree char *path = fixture_path("not numbers");
  for (int i = 0; i < 2 * FRAMES; i++)
    expected[i] = NAN;
  g_assert_true(write_samples(path, (SF_INFO){0, RATE, 2, FLOAT_WAV, 0, 0}, expected, FRAMES));
  g_autoptr(TwSource) not_numbers = open_path(path);
  memset(expected, 0, 2 * FRAMES * sizeof(float));
  tw_parallel_for(4, 48, read_somewhere, &(Shared){not_numbers, expected});
  assert_warning(not_numbers, "120000 samples");
}

static void test_threads_by_index(void) {
  if (!require_ffmpeg_module())
    return;
  write_named("input.wav", RATE, 2, FRAMES);
  run_ffmpeg("-i input.wav -aac_coder fast a.m4a a.flac");
  static const char *const names[] = {"a.m4a", "a.flac"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(TwSource) source = open_named(names[i], (TwOpenOptions){.prefers_index = TRUE});
    g_autofree float *expected = read_source(source, 0, FRAMES);
    tw_parallel_for(4, 48, read_somewhere, &(Shared){.source = source, .expected = expected});
  }
}

static gboolean is_cached(TwCache *cache, gint64 number) {
  g_autoptr(GBytes) block = tw_cache_find(cache, number);
  return block != NULL;
}

static void test_cache_is_bounded(void) {
  g_autoptr(GBytes) block = g_bytes_new_static("ten bytes.", 10);
  TwCache *cache = tw_cache_new(20);
  tw_cache_add(cache, 1, block);
  tw_cache_add(cache, 2, block);
  g_assert_true(is_cached(cache, 1));
  tw_cache_add(cache, 3, block);
  g_assert_false(is_cached(cache, 2));
  g_assert_true(is_cached(cache, 1) && is_cached(cache, 3));
  tw_cache_free(cache);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/files/named-pipe", GINT_TO_POINTER(FALSE), test_pipe);
  g_test_add_data_func("/files/standard-input", GINT_TO_POINTER(TRUE), test_pipe);
  g_test_add_func("/files/cancel", test_cancel);
  g_test_add_func("/files/not-files", test_not_files);
  g_test_add_func("/files/no-permission", test_no_permission);
  g_test_add_data_func("/files/deleted", GINT_TO_POINTER(FALSE), test_deleted_or_replaced);
  g_test_add_data_func("/files/replaced", GINT_TO_POINTER(TRUE), test_deleted_or_replaced);
  g_test_add_func("/files/shortened-or-rewritten", test_shortened_or_rewritten);
  g_test_add_func("/files/still-recording", test_still_recording);
  g_test_add_func("/files/threads", test_threads);
  g_test_add_func("/files/threads-by-index", test_threads_by_index);
  g_test_add_func("/files/cache-is-bounded", test_cache_is_bounded);
  return fixture_run();
}
