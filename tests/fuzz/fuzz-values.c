/* Typed values: any text gives a value in range that reads back alike, or a message. */
#include "base/tw-number.h"
#include "document/tw-options.h"
#include "fuzz.h"

#include <math.h>

static gboolean was_taken(gboolean taken, GError **error) {
  g_assert_true(taken ? !*error : g_utf8_validate((*error)->message, -1, NULL));
  g_clear_error(error);
  return taken;
}

static void try_numbers(const char *text) {
  GError *error = NULL;
  double number;
  gint64 integer;
  if (was_taken(tw_number_parse(text, "x", -300, 1e6, &number, &error), &error))
    g_assert_true(number >= -300 && number <= 1e6);
  if (was_taken(tw_number_parse_integer(text, "x", 1, 1 << 24, &integer, &error), &error))
    g_assert_true(integer >= 1 && integer <= 1 << 24);
  if (was_taken(tw_number_parse_time(text, "x", &number, &error), &error))
    g_assert_true(number >= 0 && isfinite(number));
}

static void try_option(TwSettings *settings, const char *name, const char *text) {
  GError *error = NULL;
  if (!was_taken(tw_options_set(settings, name, text, &error), &error))
    return;
  g_autofree char *written = tw_options_get(settings, name);
  TwSettings copy = tw_default_settings;
  g_assert_true(tw_options_set(&copy, name, written, NULL));
  g_autofree char *rewritten = tw_options_get(&copy, name);
  g_assert_cmpstr(rewritten, ==, written);
}

/* Each line is one byte that picks an option, and then its text. */
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
  g_autofree char *input = g_strndup((const char *)data, size);
  g_auto(GStrv) lines = g_strsplit(input, "\n", 8);
  g_autofree const char **names = tw_options_list(TW_RESULT_ALL);
  TwSettings settings = tw_default_settings;
  for (char **line = lines; *line && **line; line++) {
    try_numbers(*line + 1);
    try_option(&settings, names[(guint8)(*line)[0] % g_strv_length((GStrv)names)], *line + 1);
  }

  GError *error = NULL;
  TwSourceInfo info = {.name = "a", .sample_rate = 48000, .channels = 2, .frames = 100000};
  if (was_taken(tw_settings_check(&settings, &info, &error), &error)) {
    TwSpan span = tw_settings_get_span(&settings, &info);
    g_assert_true(span.start >= 0 && span.count > 0 && span.start + span.count <= info.frames);
    g_assert_cmpuint(tw_settings_get_hop(&settings), >, 0);
  }
  return 0;
}
