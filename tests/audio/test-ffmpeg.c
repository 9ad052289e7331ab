/* The FFmpeg module: when it loads, what it may open, tracks, and changes of format. */
#include "base/tw-error.h"
#include "config.h"
#include "count-entries.h"
#include "ffmpeg-fixture.h"

#include <signal.h>
#include <sys/inotify.h>
#include <sys/resource.h>

#define TONE(hz, seconds) "-f lavfi -i 'aevalsrc=.5*sin(2*PI*" #hz "*t):s=48000:d=" #seconds "' "

static gboolean is_module_loaded(void) {
  g_autoptr(GString) maps = load("/proc/self/maps");
  return strstr(maps->str, "libavcodec") != NULL;
}

static void test_voice_memo(void) {
  static const int formats[] = {WAV16, FLAC16, VORBIS, OPUS, MP3};
  if (!require_ffmpeg_program())
    return;
  run_ffmpeg(TONE(1000, 1) "memo.m4a");
  g_autofree char *path = fixture_path("memo.m4a");
  if (!TW_HAVE_FFMPEG) {
    assert_path_refused(path, "cannot read: M4A");
    return;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autoptr(GString) sound = encode(formats[i], 9000);
    assert_reads_as(sound, sound, NULL);
  }
  g_assert_false(is_module_loaded());

  g_autoptr(TwSource) source = open_path(path);
  g_assert_true(is_module_loaded());
  g_assert_cmpfloat_with_epsilon(amplitude_at(source, 0, 0, RATE, 1000), 0.5, 0.005);
  g_assert_cmpint(tw_source_get_info(source)->bits, ==, 0);
  assert_warning(source, NULL);

  /* A phone that dies while it records leaves no index. */
  g_autoptr(GString) bytes = load(path);
  assert_refused(g_string_truncate(bytes, bytes->len / 2),
                 "MP4/M4A/QuickTime, but it is incomplete");
}

static void test_tracks(void) {
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 1) TONE(
      3000, 1) "-f lavfi -i testsrc=s=32x32:d=1 "
               "-map 2 -map 0 -map 1 -c:v mpeg4 -c:a flac -sample_fmt s16 -metadata:s:a:1 "
               "'title=<b>Talk\n' "
               "-metadata:s:a:1 language=deu -disposition:a:0 0 -disposition:a:1 default film.mkv "
               "-map 0 -map 1 -c:a libvorbis two.ogg -map 2 -c:v mpeg4 silent.mp4");
  g_autoptr(TwSource) film = open_named("film.mkv", (TwOpenOptions){0});
  const TwSourceInfo *info = tw_source_get_info(film);
  g_assert_cmpint(info->n_tracks, ==, 2);
  g_assert_cmpint(info->bits, ==, 16);
  g_autofree char *description = tw_track_describe(&info->tracks[1]);
  g_assert_cmpstr(description, ==, "<b>Talk , deu, FLAC, 1 channel");
  assert_warning(film, "sound track 2 of 2");

  static const char *const names[] = {"film.mkv", "two.ogg"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    for (int track = 1; track <= 2; track++) {
      g_autoptr(TwSource) source = open_named(names[i], (TwOpenOptions){.track = track});
      g_assert_cmpint(tw_source_get_info(source)->track, ==, track);
      g_assert_cmpfloat_with_epsilon(amplitude_at(source, 0, 0, RATE / 2, track == 1 ? 1000 : 3000),
                                     0.5, 0.02);
      assert_warning(source, NULL);
    }

  g_autoptr(GError) error = NULL;
  g_assert_null(tw_source_open_with(info->path, &(TwOpenOptions){.track = 3}, NULL, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_USAGE);
  g_autofree char *silent = fixture_path("silent.mp4");
  assert_path_refused(silent, "no sound track");
}

static void test_opens_nothing_else(void) {
  static const char *const lists[] = {
      "ffconcat version 1.0\nfile other.aac\n",
      "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.aac\n#EXT-X-ENDLIST\n"};
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 1) "other.aac");
  g_autofree char *other = fixture_path("other.aac");
  g_autofree char *folder = fixture_path(".");
  g_autofree char *first_folder = g_get_current_dir();
  g_assert_no_errno(chdir(folder));
  int watch = inotify_init1(IN_NONBLOCK);
  g_assert_no_errno(inotify_add_watch(watch, other, IN_OPEN));

  struct inotify_event event;
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    g_autoptr(GString) list = g_string_new(lists[i]);
    assert_refused(list, "refused.mp3");
    g_assert_cmpint(read(watch, &event, sizeof event), <, 0);
  }
  tw_source_unref(open_path(other));
  g_assert_cmpint(read(watch, &event, sizeof event), >, 0);
  close(watch);
  g_assert_no_errno(chdir(first_folder));
}

static void test_format_changes(void) {
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 1)
                 TONE(3000, 1) "-map 0 mono.aac -map 1 -ac 2 stereo.aac -map 0 -ar 32000 slow.aac");
  g_autoptr(GString) bytes = load_named("mono.aac");
  g_autoptr(GString) stereo = load_named("stereo.aac");
  g_autoptr(GString) slow = load_named("slow.aac");
  g_autoptr(TwSource) mono = open_bytes(bytes);
  gint64 frames = tw_source_get_info(mono)->frames;
  append(slow, bytes);
  append(bytes, stereo);
  g_free(save("wider.aac", bytes));
  g_free(save("faster.aac", slow));

  for (int by_index = 0; by_index < 2; by_index++) {
    TwOpenOptions options = {.prefers_index = by_index};
    g_autoptr(TwSource) wider = open_named("wider.aac", options);
    g_assert_cmpint(tw_source_get_info(wider)->frames, ==, 2 * frames);
    g_assert_cmpfloat_with_epsilon(amplitude_at(wider, 1, 4800, RATE / 2, 1000), 0.5, 0.01);
    g_assert_cmpfloat_with_epsilon(amplitude_at(wider, 1, frames + 4800, RATE / 2, 3000), 0.354,
                                   0.01);
    assert_warning(wider, "both channels");

    g_autoptr(TwSource) faster = open_named("faster.aac", options);
    g_assert_cmpfloat(tw_source_get_info(faster)->sample_rate, ==, 32000);
    g_assert_cmpint(tw_source_get_info(faster)->frames, <, 34000);
    assert_warning(faster, "first change");
  }
}

static void test_damaged_alac(void) {
  if (!require_ffmpeg_module())
    return;
  g_autoptr(GString) bytes = encode(SF_FORMAT_CAF | SF_FORMAT_ALAC_16, RATE);
  memset(bytes->str + bytes->len / 2, 0x55, bytes->len / 5);
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, RATE);
  assert_warning(source, "read as silence");
}

/* Time is lost there, so a warning of silence alone would mislead. */
static void test_hole_without_time_stamps(void) {
  static const char *const names[] = {"bare.aac", "bare.ac3", "bare.thd", "film.avi"};
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 2) "bare.aac bare.ac3 -strict experimental bare.thd -c:a mp2 film.avi");
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(GString) bytes = load_named(names[i]);
    g_autoptr(TwSource) whole = open_bytes(bytes);
    assert_warning(whole, NULL);
    memset(bytes->str + bytes->len / 2, 0, bytes->len / 20);
    g_autoptr(TwSource) source = open_bytes(bytes);
    g_auto(GStrv) warnings = tw_source_dup_warnings(source);
    g_assert_nonnull(warnings[0]);
    g_assert_nonnull(strstr(warnings[0], "comes early"));
  }
}

static void test_avi_cut_between_chunks(void) {
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 2) "-c:a mp2 cut.avi");
  g_autoptr(GString) bytes = load_named("cut.avi");
  gsize end = bytes->len / 2;
  while (end < bytes->len - 4 && memcmp(bytes->str + end, "00wb", 4) != 0)
    end++;
  g_autoptr(TwSource) source = open_bytes(g_string_truncate(bytes, end));
  assert_warning(source, "cut short");
}

static void test_opus_joined_without_encoding(void) {
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 1) "once.opus");
  run_ffmpeg("-stream_loop 2 -i once.opus -c copy thrice.opus");
  run_ffmpeg("-c:a libopus -request_sample_fmt flt -i thrice.opus -f f32le thrice.f32");
  g_autoptr(GString) expected = load_named("thrice.f32");
  g_autoptr(TwSource) source = open_named("thrice.opus", (TwOpenOptions){0});
  gint64 frames = tw_source_get_info(source)->frames;
  g_assert_cmpint(frames, ==, expected->len / sizeof(float));
  g_autofree float *samples = read_source(source, 0, frames);
  assert_close(samples, (const float *)expected->str, frames, 0);
  assert_warning(source, NULL);
}

/* A limit on the size of files stands in for a full disk. */
static TwSource *open_without_room(const char *name, GError **error) {
  g_autofree char *path = fixture_path(name);
  struct rlimit before;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &before));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(
      setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 1000, .rlim_max = before.rlim_max}));
  TwSource *source = tw_source_open(path, NULL, error);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &before));
  return source;
}

/* A short track is decoded to a temporary file on opening. A long one must not be. */
static void test_long_track(void) {
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg(TONE(1000, 2) "short.m4a");
  run_ffmpeg("-stream_loop 359 -i short.m4a -c copy long.m4a");
  g_autoptr(GError) error = NULL;
  g_autoptr(TwSource) source = open_without_room("long.m4a", &error);
  g_assert_no_error(error);
  gint64 frames = tw_source_get_info(source)->frames;
  g_assert_cmpint(frames, >=, 720 * RATE);
  g_assert_cmpint(tw_source_get_info(source)->seek_frames, >, 0);
  g_assert_cmpfloat_with_epsilon(amplitude_at(source, 0, frames - RATE, RATE / 2, 1000), 0.5, 0.02);

  g_assert_null(open_without_room("short.m4a", &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_AUDIO);
  g_assert_nonnull(strstr(error->message, "TMPDIR"));
}

static void assert_whole(TwSource *source, int rate, int seconds) {
  g_assert_cmpfloat(tw_source_get_info(source)->sample_rate, ==, rate);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, seconds * rate);
}

/* FFmpeg only makes these seek faster, so it must not cost them their rate or their opening. */
static void test_dense_opus(void) {
  enum {
    LINKS = 40
  };
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg("-f lavfi -i anoisesrc=d=2 -ac 2 -b:a 510k -vbr off dense.opus "
             "-ac 2 -ar 24000 -b:a 510k -vbr off narrow.opus");
  g_autoptr(TwSource) narrow = open_named("narrow.opus", (TwOpenOptions){0});
  assert_whole(narrow, 24000, 2);

  g_autoptr(GError) error = NULL;
  g_autoptr(TwSource) cramped = open_without_room("dense.opus", &error);
  g_assert_no_error(error);
  assert_whole(cramped, RATE, 2);
  assert_warning(cramped, NULL);

  g_autoptr(GString) link = load_named("dense.opus");
  g_autoptr(GString) chain = g_string_new(NULL);
  for (int i = 0; i < LINKS; i++)
    append(chain, link);
  int n_open = count_entries("/proc/self/fd");
  g_autoptr(TwSource) joined = open_bytes(chain);
  assert_whole(joined, RATE, 2 * LINKS);
  g_assert_cmpint(count_entries("/proc/self/fd"), <, n_open + LINKS / 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ffmpeg/voice-memo", test_voice_memo); /* first, before the module is loaded */
  g_test_add_func("/ffmpeg/tracks", test_tracks);
  g_test_add_func("/ffmpeg/opens-nothing-else", test_opens_nothing_else);
  g_test_add_func("/ffmpeg/format-changes", test_format_changes);
  g_test_add_func("/ffmpeg/dense-opus", test_dense_opus);
  g_test_add_func("/ffmpeg/opus-joined-without-encoding", test_opus_joined_without_encoding);
  g_test_add_func("/ffmpeg/damaged-alac", test_damaged_alac);
  g_test_add_func("/ffmpeg/hole-without-time-stamps", test_hole_without_time_stamps);
  g_test_add_func("/ffmpeg/avi-cut-between-chunks", test_avi_cut_between_chunks);
  g_test_add_func("/ffmpeg/long-track", test_long_track);
  return fixture_run();
}
