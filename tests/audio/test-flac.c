/* FLAC as encoders seldom write it. The streams are put together here, bit by bit. */
#include "audio-fixture.h"

#include <math.h>
#include <time.h>

#define BLOCK 1024
#define HEADER_SIZE 42

typedef struct {
  int bits, rate;
  gboolean counts_samples;
  gboolean frames_omit_depth;
} Style;

static const Style usual = {.bits = 16, .rate = RATE};

static void append_checksum(GString *bytes, gsize from, guint polynomial, int bits) {
  guint sum = 0;
  for (gsize i = from; i < bytes->len; i++) {
    sum ^= (guint)(guint8)bytes->str[i] << (bits - 8);
    for (int bit = 0; bit < 8; bit++)
      sum = sum << 1 ^ (sum >> (bits - 1) ? polynomial : 0);
  }
  put_number(bytes, bytes->len, bits / 8, TRUE, sum);
}

static GString *make_header(Style style, gint64 frames) {
  GString *bytes = g_string_new_len("fLaC\x80\0\0\x22\4\0\4\0\0\0\0\0\0\0", 18);
  put_number(bytes, 18, 8, TRUE,
             (guint64)style.rate << 44 | (guint64)(style.bits - 1) << 36 | frames);
  return g_string_append_len(bytes, (char[16]){0}, 16);
}

/* A tone that never repeats exactly, rounded to the depth. */
static double sample_at(gint64 frame, int bits) {
  return ldexp(round(ldexp(0.5 * sin(0.1 * frame), bits - 1)), 1 - bits);
}

/* Mono frames `first` to `end`, stored verbatim. */
static void append_frames(GString *bytes, Style style, int first, int end) {
  static const int depth_codes[33] = {[8] = 1, [12] = 2, [16] = 4, [20] = 5, [24] = 6, [32] = 7};
  for (int number = first; number < end; number++) {
    gsize start = bytes->len;
    int depth = style.frames_omit_depth ? 0 : depth_codes[style.bits];
    put_number(bytes, start, 4, TRUE, 0xfff8ad00 | style.counts_samples << 16 | depth << 1);
    g_string_append_unichar(bytes, style.counts_samples ? number * BLOCK : number);
    put_number(bytes, bytes->len, 2, TRUE, style.rate);
    append_checksum(bytes, start, 0x107, 8);
    g_string_append_c(bytes, 2);
    guint64 pending = 0;
    for (int i = 0, count = 0; i < BLOCK; i++) {
      gint64 value = (gint64)ldexp(sample_at(number * BLOCK + i, style.bits), style.bits - 1);
      pending = pending << style.bits | ((guint64)value & (((guint64)1 << style.bits) - 1));
      for (count += style.bits; count >= 8; count -= 8)
        g_string_append_c(bytes, (char)(pending >> (count - 8)));
    }
    append_checksum(bytes, start, 0x18005, 16);
  }
}

static GString *make_stream(Style style, int stated, int first, int end) {
  GString *bytes = make_header(style, stated * BLOCK);
  append_frames(bytes, style, first, end);
  return bytes;
}

/* The source's block `at` holds the stream's frame `number`, or silence if that is negative. */
static void assert_block(TwSource *source, int at, int number, int bits) {
  g_autofree float *actual = read_source(source, at * BLOCK, BLOCK);
  for (int i = 0; i < BLOCK; i++)
    g_assert_cmpfloat(actual[i], ==, number < 0 ? 0 : (float)sample_at(number * BLOCK + i, bits));
}

static void assert_holds(const GString *bytes, int bits, int first, int end, const char *warning) {
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, (end - first) * BLOCK);
  g_assert_cmpint(tw_source_get_info(source)->bits, ==, bits);
  for (int number = end - 1; number >= first; number--)
    assert_block(source, number - first, number, bits);
  assert_warning(source, warning);
}

static void test_depths(void) {
  for (int bits = 4; bits <= 32; bits++)
    for (int omit = 0; omit < 2; omit++) {
      g_autoptr(GString) bytes =
          make_stream((Style){.bits = bits, .rate = RATE, .frames_omit_depth = omit}, 3, 0, 3);
      assert_holds(bytes, bits, 0, 3, NULL);
    }
}

static void test_excerpt(void) {
  for (int counts_samples = 0; counts_samples < 2; counts_samples++) {
    Style style = {.bits = 16, .rate = RATE, .counts_samples = counts_samples};
    g_autoptr(GString) bytes = make_stream(style, 500, 120, 140);
    assert_holds(bytes, 16, 120, 140, NULL);

    append_frames(bytes, style, 300, 303);
    g_autoptr(TwSource) spliced = open_bytes(bytes);
    g_assert_cmpint(tw_source_get_info(spliced)->frames, ==, 23 * BLOCK);
    assert_block(spliced, 20, 300, 16);
    assert_warning(spliced, "joined");
  }
}

static void test_headerless(void) {
  g_autoptr(GString) bytes = make_stream(usual, 0, 0, 8);
  assert_holds(g_string_erase(bytes, 0, HEADER_SIZE), 16, 0, 8, NULL);
  assert_holds(g_string_erase(bytes, 0, 500), 16, 1, 8, "damaged");
}

static void test_rate_change(void) {
  g_autoptr(GString) bytes = make_stream((Style){.bits = 16, .rate = 32000}, 16, 0, 4);
  append_frames(bytes, usual, 4, 16);
  assert_holds(bytes, 16, 0, 4, "first change");
}

/* Whatever is lost, the rest keeps its time, with a stated length or without. */
static void test_damage(void) {
  static const struct {
    int first, end; /* the frames that are lost */
    int from, to;   /* bytes after the start of the first, and before the start of the end */
  } holes[] = {{5, 6, 100, 100}, {5, 9, 100, 100}, {5, 9, 0, 0}, {0, 2, 0, 7}, {17, 19, 9, 9}};
  for (size_t i = 0; i < G_N_ELEMENTS(holes); i++)
    for (int stated = 0; stated <= 20; stated += 20) {
      g_autoptr(GString) bytes = make_stream(usual, stated, 0, 20);
      gsize size = (bytes->len - HEADER_SIZE) / 20;
      memset(bytes->str + HEADER_SIZE + holes[i].first * size + holes[i].from, 0,
             (holes[i].end - holes[i].first) * size - holes[i].from - holes[i].to);
      g_autoptr(TwSource) source = open_bytes(bytes);
      g_assert_cmpint(tw_source_get_info(source)->frames, ==, 20 * BLOCK);
      for (int at = 0; at < 20; at++)
        assert_block(source, at, at >= holes[i].first && at < holes[i].end ? -1 : at, 16);
      assert_warning(source, "read as silence");
    }
}

static clock_t time_to_read(const GString *bytes, const char *warning) {
  g_autofree char *path = save("timed", bytes);
  clock_t start = clock();
  g_autoptr(TwSource) source = open_path(path);
  assert_warning(source, warning);
  return clock() - start;
}

/* In processor time. Seeking anew for every few frames of the hole took hundreds of times as long.
 */
static void test_hole_costs_little(void) {
  g_autoptr(GString) bytes = make_stream(usual, 1500, 0, 1500);
  clock_t whole = time_to_read(bytes, NULL);
  memset(bytes->str + bytes->len / 2, 0, 1 << 20);
  g_assert_cmpint(time_to_read(bytes, "damaged"), <, 5 * whole);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/flac/depths", test_depths);
  g_test_add_func("/flac/excerpt", test_excerpt);
  g_test_add_func("/flac/headerless", test_headerless);
  g_test_add_func("/flac/rate-change", test_rate_change);
  g_test_add_func("/flac/damage", test_damage);
  g_test_add_func("/flac/hole-costs-little", test_hole_costs_little);
  return fixture_run();
}
