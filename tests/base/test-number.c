#include "base/tw-error.h"
#include "base/tw-number.h"

static void assert_refused(gboolean was_taken, GError **error, const char *words) {
  g_assert_false(was_taken);
  g_assert_error(*error, TW_ERROR, TW_ERROR_USAGE);
  g_assert_nonnull(strstr((*error)->message, words));
  g_assert_true(g_utf8_validate((*error)->message, -1, NULL));
  g_clear_error(error);
}

static void test_real(void) {
  g_autoptr(GError) error = NULL;
  double value = 0;
  for (const char **text =
           (const char *[]){"8.6", "8,6", " 8.6 ", "\u00a08,6\n", "+8.60", "86e-1", "8,600", NULL};
       *text; text++) {
    value = 0;
    g_assert_true(tw_number_parse(*text, "Beta", 0, 100, &value, NULL));
    g_assert_cmpfloat(value, ==, 8.6);
  }
  g_assert_true(tw_number_parse("−90", "Level", -300, 0, &value, NULL));
  for (const char **text = (const char *[]){"", "abc", "8.6x", "8 6", "8.6.1", "nan", "inf", "0x10",
                                            "-1", "101", "1e999", "\xff", NULL};
       *text; text++)
    assert_refused(tw_number_parse(*text, "Beta", 0, 100, &value, &error), &error, "from 0 to 100");
  assert_refused(tw_number_parse("1,500", "Hz", 0, 1e6, &value, &error), &error, "1.500 or 1500");
  g_assert_cmpfloat(value, ==, -90);
}

static void test_integer(void) {
  g_autoptr(GError) error = NULL;
  for (const char **text = (const char *[]){"4096", " 4096 ", "2^12", "04096", NULL}; *text;
       text++) {
    gint64 value = 0;
    g_assert_true(tw_number_parse_integer(*text, "N", 1, 1 << 24, &value, NULL));
    g_assert_cmpint(value, ==, 4096);
  }
  for (const char **text = (const char *[]){"", "0", "-4", "4.096", "1,000", "4k", "2¹²", "2^25",
                                            "2^64", "99999999999999999999", NULL};
       *text; text++)
    assert_refused(tw_number_parse_integer(*text, "N", 1, 1 << 24, &(gint64){0}, &error), &error,
                   "from 1 to 16777216");
}

static void test_time(void) {
  g_autoptr(GError) error = NULL;
  for (const char **text = (const char *[]){"3727.25", "62:07,25", "1:02:07.250", NULL}; *text;
       text++) {
    double seconds = 0;
    g_assert_true(tw_number_parse_time(*text, "Start", &seconds, NULL));
    g_assert_cmpfloat(seconds, ==, 3727.25);
  }
  assert_refused(tw_number_parse_time("1:75", "Start", &(double){0}, &error), &error, "m:ss");
}

static void assert_text(char *actual, const char *expected) {
  g_assert_cmpstr(actual, ==, expected);
  g_free(actual);
}

static void test_format(void) {
  assert_text(tw_number_format_time(3727.25, 3), "1:02:07.250");
  assert_text(tw_number_format_time(59.9996, 3), "1:00.000");
  assert_text(tw_number_format_duration(8.4e-7), "840 ns");
  assert_text(tw_number_format_duration(0.99996e-3), "1 ms");
  assert_text(tw_number_format_duration(9000), "2.5 h");
}

static void test_median(void) {
  for (size_t count = 1; count <= 64; count++) {
    double values[64], sorted[64];
    for (size_t i = 0; i < count; i++)
      values[i] = sorted[i] = g_test_rand_int_range(0, count % 2 ? 4 : 1000);
    qsort(sorted, count, sizeof *sorted, tw_number_compare);
    g_assert_cmpfloat(tw_number_find_median(values, count), ==, sorted[count / 2]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/real", test_real);
  g_test_add_func("/number/integer", test_integer);
  g_test_add_func("/number/time", test_time);
  g_test_add_func("/number/format", test_format);
  g_test_add_func("/number/median", test_median);
  return g_test_run();
}
