#include "audio/audio-fixture.h"
#include "audio/live/tw-loop.h"
#include "base/tw-error.h"
#include "live/tw-loss-meter.h"
#include "live/tw-recorder.h"

#include <math.h>
#include <sys/resource.h>

static TwTake *new_take(double seconds) {
  return tw_take_new("Input", RATE, 2, seconds, NULL);
}

static void test_keeps_the_newest(void) {
  g_autoptr(TwTake) take = new_take(1);
  g_assert_null(tw_take_new_source(take));
  g_autofree float *samples = make_samples(3 * RATE, 2);
  tw_take_append(take, samples, 100);
  g_autoptr(TwSource) early = tw_take_new_source(take);
  for (int start = 100; start < 2.5 * RATE; start += 100)
    tw_take_append(take, samples + 2 * start, 100);
  g_assert_cmpint(tw_source_get_info(early)->frames, ==, 100);

  g_autoptr(TwSource) source = tw_take_new_source(take);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, RATE);
  g_assert_cmpint(tw_source_get_info(source)->offset, ==, 1.5 * RATE);
  g_autofree float *kept = read_source(source, 0, RATE);
  assert_close(kept, samples + 3 * RATE, 2 * RATE, 0);

  g_autoptr(TwReader) reader = tw_reader_new(early, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(tw_reader_read(reader, 0, 100, (float *[]){kept, NULL}, NULL, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_AUDIO);
}

static void test_gaps(void) {
  g_autoptr(TwTake) take = new_take(1);
  g_autofree float *samples = make_samples(RATE, 2);
  tw_take_append(take, samples, RATE);
  tw_take_append_gap(take, TW_GAP_LOSS, RATE / 4);
  tw_take_append(take, samples, RATE / 4);
  g_autoptr(TwSource) source = tw_take_new_source(take);
  g_assert_cmpint(tw_source_get_info(source)->n_gaps, ==, 1);
  g_assert_cmpint(tw_source_get_info(source)->gaps[0].start, ==, RATE / 2);
  assert_warning(source, "250 ms");
  g_autofree float *gap = read_source(source, RATE / 2, RATE / 2);
  g_autofree float *silence = g_new0(float, RATE / 2);
  assert_close(gap, silence, RATE / 2, 0);
  assert_close(gap + RATE / 2, samples, RATE / 2, 0);

  tw_take_append(take, samples, RATE);
  g_autoptr(TwSource) later = tw_take_new_source(take);
  g_assert_cmpint(tw_source_get_info(later)->n_gaps, ==, 0);
  assert_warning(later, NULL);
}

static void test_clipping(void) {
  g_autoptr(TwTake) take = new_take(1);
  tw_take_append(take, (float[]){0.999F, NAN, INFINITY, -0.999F}, 2);
  g_assert_cmpint(tw_take_get_state(take).last_clipped, ==, -1);
  tw_take_append(take, (float[]){0, 32767 / 32768.0F, 0, 0}, 2);
  g_assert_cmpint(tw_take_get_state(take).last_clipped, ==, 2);
  g_assert_cmpint(tw_take_get_state(take).n_silent, ==, 1);
  float read[4];
  g_assert_true(tw_take_read(take, 0, 2, read, NULL));
  assert_close(read, (float[]){0.999F, 0, 0, -0.999F}, 4, 0);
}

static void test_played(void) {
  g_autoptr(TwTake) take = new_take(2);
  g_autofree float *samples = make_samples(RATE, 2);
  g_autoptr(TwSource) loop =
      tw_loop_new("Loop", g_memdup2((float[]){1, 2, 3}, 3 * sizeof(float)), 3, RATE);
  tw_take_append(take, samples, 100);
  tw_take_set_played(take, loop);
  tw_take_append(take, samples, RATE);
  g_autoptr(TwSource) source = tw_take_new_source(take);
  g_autofree float *played = read_source(tw_source_get_info(source)->played, 0, RATE + 100);
  g_assert_cmpfloat(played[99], ==, 0);
  g_assert_cmpfloat(played[100 + RATE / 100], <, 0.001);
  assert_close(played + 100 + RATE / 2, (float[]){1, 2, 3, 1}, 4, 0);
}

/* Blocks of 10 ms. At block 500 the input stalls, and afterwards makes up for all but `lost_s`. */
static double find_loss(double stall_s, double lost_s, double clock_error, gint64 *position) {
  TwLossMeter meter = {0};
  double found = 0;
  for (int block = 0; block < 60000; block++) {
    double now = 1 + block * 0.01 * (1 + clock_error) + (block % 7) * 0.001;
    if (block >= 500)
      now = MAX(now + lost_s, 6 + stall_s + (block - 500) * 0.0001);
    gint64 place = block;
    double lost = tw_loss_meter_add(&meter, now, (block + 1) * 0.01, &place);
    found += lost;
    *position = lost > 0 ? place : *position;
  }
  return found;
}

static void test_loss_meter(void) {
  gint64 position = -1;
  g_assert_cmpfloat(find_loss(3, 0, 0, &position), ==, 0);
  g_assert_cmpfloat(find_loss(0, 0, 0.001, &position), ==, 0);
  g_assert_cmpfloat_with_epsilon(find_loss(0.2, 0.2, 0, &position), 0.2, 0.01);
  g_assert_cmpint(position, ==, 500);
  g_assert_cmpfloat_with_epsilon(find_loss(30, 20, 0, &position), 20, 0.01);
  g_assert_cmpfloat_with_epsilon(position, 1500, 12); /* catching up took 10 blocks' time */
}

static gint64 count_frames(const char *path) {
  SF_INFO info = {0};
  SNDFILE *file = sf_open(path, SFM_READ, &info);
  if (file)
    sf_close(file);
  return file ? info.frames : 0;
}

static void assert_holds(const char *path, const float *samples, gint64 frames) {
  g_autoptr(TwSource) source = open_path(path);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, frames);
  g_autofree float *read = read_source(source, 0, frames);
  assert_close(read, samples, 2 * frames, 0);
  assert_warning(source, NULL);
  g_autoptr(GString) bytes = load(path);
  g_assert_true(g_str_has_prefix(bytes->str, "RIFF"));
}

static void test_records_as_it_goes(void) {
  g_autoptr(TwTake) take = new_take(2);
  g_autofree float *samples = make_samples(RATE, 2);
  g_autofree char *path = fixture_path("recorded.wav");
  TwRecorder *recorder = tw_recorder_start(take, path);
  tw_take_append(take, samples, RATE / 2);
  while (count_frames(path) < RATE / 2)
    g_usleep(1000);
  assert_holds(path, samples, RATE / 2); /* as a kill would leave it */
  tw_take_append(take, samples + RATE, RATE / 2);
  g_assert_true(tw_recorder_finish(recorder, NULL));
  assert_holds(path, samples, RATE);

  g_assert_false(tw_recorder_finish(tw_recorder_start(take, path), NULL));
  assert_holds(path, samples, RATE);

  g_autoptr(GBytes) bytes = tw_recorder_render(take, 100, 1000, NULL);
  g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL);
  assert_holds(path, samples + 200, 1000);
}

static void assert_marked(const char *path, guint32 position, const char *label) {
  SF_CUES cues = {0};
  SNDFILE *file = sf_open(path, SFM_READ, &(SF_INFO){0});
  g_assert_true(sf_command(file, SFC_GET_CUE, &cues, sizeof cues));
  sf_close(file);
  g_assert_cmpuint(cues.cue_count, ==, 1);
  g_assert_cmpuint(cues.cue_points[0].sample_offset, ==, position);
  g_assert_cmpstr(cues.cue_points[0].name, ==, label);
}

static void assert_reopens_with(const char *path, gint64 frames, TwGap gap, const char *warning) {
  g_autoptr(TwSource) source = open_path(path);
  const TwSourceInfo *info = tw_source_get_info(source);
  g_assert_cmpint(info->frames, ==, frames);
  g_assert_cmpint(info->n_gaps, ==, 1);
  g_assert_cmpint(info->gaps->kind, ==, gap.kind);
  g_assert_cmpint(info->gaps->start, ==, gap.start);
  g_assert_cmpint(info->gaps->count, ==, gap.count);
  g_assert_cmpint(info->gaps->lost, ==, gap.lost);
  assert_warning(source, warning);
}

static void test_files_mark_gaps(void) {
  g_autoptr(TwTake) take = new_take(2);
  g_autofree float *samples = make_samples(RATE, 2);
  g_autofree char *path = fixture_path("marked.wav");
  TwRecorder *recorder = tw_recorder_start(take, path);
  tw_take_append(take, samples, RATE);
  tw_take_mark_loss(take, 1000, RATE / 4);
  g_assert_true(tw_recorder_finish(recorder, NULL));
  assert_marked(path, 1000, "250 ms lost");
  assert_reopens_with(path, RATE, (TwGap){TW_GAP_LOSS, 1000, 0, RATE / 4}, "lost about 250 ms");

  tw_take_append_gap(take, TW_GAP_PAUSE, 100);
  g_autoptr(GBytes) bytes = tw_recorder_render(take, RATE - 50, 150, NULL);
  g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL);
  assert_marked(path, 50, "paused");
  assert_reopens_with(path, 150, (TwGap){TW_GAP_PAUSE, 50, 100, 0}, NULL);

  g_autoptr(GBytes) late = tw_recorder_render(take, RATE + 30, 70, NULL);
  g_file_set_contents(path, g_bytes_get_data(late, NULL), (gssize)g_bytes_get_size(late), NULL);
  assert_reopens_with(path, 70, (TwGap){TW_GAP_PAUSE, 0, 70, 0}, NULL);
}

static void test_full_disk(void) {
  g_autoptr(TwTake) take = new_take(2);
  g_autofree float *samples = make_samples(RATE, 2);
  g_autofree char *path = fixture_path("cut.wav");
  tw_take_append(take, samples, RATE);
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 200003, .rlim_max = usual.rlim_max});
  g_autoptr(GError) error = NULL;
  gboolean is_whole = tw_recorder_finish(tw_recorder_start(take, path), &error);
  setrlimit(RLIMIT_FSIZE, &usual);
  g_assert_false(is_whole);
  g_assert_nonnull(strstr(error->message, "after 0.5 s (File too large)"));
  g_assert_cmpint(count_frames(path), >, 24900);
  assert_holds(path, samples, count_frames(path));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/take/keeps-the-newest", test_keeps_the_newest);
  g_test_add_func("/take/gaps", test_gaps);
  g_test_add_func("/take/clipping", test_clipping);
  g_test_add_func("/take/played", test_played);
  g_test_add_func("/take/loss-meter", test_loss_meter);
  g_test_add_func("/take/records-as-it-goes", test_records_as_it_goes);
  g_test_add_func("/take/files-mark-gaps", test_files_mark_gaps);
  g_test_add_func("/take/full-disk", test_full_disk);
  return fixture_run();
}
