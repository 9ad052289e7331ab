#include "analysis/tw-test-signal.h"
#include "base/tw-error.h"
#include "document/tw-command-line.h"

static void test_round_trip(void) {
  TwSettings settings =
      tw_test_settings("size=2^10 algorithm=RADIX4 backend=opencl:1 window=hann beta=8,6 "
                       "overlap=33.3 start=1:00.1 duration=0.1 channel=side "
                       "average=max scale=dbfs/hz smoothing=1/6 threads=3 frequency-axis=log "
                       "min-frequency=10 max-frequency=99.5 min-level=-200 max-level=6");
  g_autofree char *microphone = save("microphone.txt", &(GString){.str = "20 1\n900 2", .len = 10});
  const char *const more[][2] = {
      {"weighting", "A"}, {"calibration", "-3,5"},  {"unit", "dB SPL"}, {"microphone", microphone},
      {"low", "0"},       {"high", "99"},           {"fraction", "24"}, {"fundamental", "50"},
      {"delay", "0"},     {"method", "reassigned"}, {"colours", "grey"}};
  for (size_t i = 0; i < G_N_ELEMENTS(more); i++)
    g_assert_true(tw_options_set(&settings, more[i][0], more[i][1], NULL));
  settings.start = 1 / 3.0;
  TwSettings again = tw_default_settings;
  g_autofree const char **names = tw_options_list(TW_RESULT_ALL);
  for (const char **name = names; *name; name++) {
    g_autofree char *text = tw_options_get(&settings, *name);
    g_autofree char *usual = tw_options_get(&tw_default_settings, *name);
    g_assert_cmpstr(text, !=, usual);
    g_assert_true(tw_options_set(&again, *name, text, NULL));
    g_autofree char *text_again = tw_options_get(&again, *name);
    g_assert_cmpstr(text_again, ==, text);
  }
  g_assert_false(tw_options_compare(&settings, &again) & TW_RESULT_SPECTRUM);
  g_assert_cmpfloat(again.start, ==, 1 / 3.0);
}

static void test_units(void) {
  const char *const cases[][3] = {
      {"low", "20Hz", "20"},
      {"high", " 1,1 kHz ", "1100"},
      {"high", "20K", "20000"},
      {"calibration", "120\u00a0dB SPL", "120"},
      {"min-level", "−90 dBFS", "-90"},
      {"start", "500ms", "0.5"},
      {"start", "1:02.5 s", "62.5"},
      {"delay", "-2.9 ms", "-0.0029"},
      {"overlap", "87,5 %", "87.5"},
      {"unit", "re 1 dB", "re 1 dB"},
      {"high", "20 dB", NULL},
      {"high", "1,500 kHz", NULL},
      {"high", "1,500 Hz", NULL},
      {"low", "20 mHz", NULL},
      {"low", "Hz", NULL},
      {"beta", "5k", NULL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwSettings settings = tw_default_settings;
    g_autofree char *text = tw_options_set(&settings, cases[i][0], cases[i][1], NULL)
                                ? tw_options_get(&settings, cases[i][0])
                                : NULL;
    g_assert_cmpstr(text, ==, cases[i][2]);
  }
}

static void test_staleness(void) {
  const struct {
    const char *before, *after;
    TwResults stale, fresh;
  } cases[] = {
      {"", "beta=5", TW_RESULT_SPECTRUM | TW_RESULT_SPECTROGRAM, TW_RESULT_WAVEFORM},
      {"window=hann", "window=hann beta=5", 0, TW_RESULT_ALL},
      {"", "average=max", TW_RESULT_SPECTRUM, TW_RESULT_SPECTROGRAM},
      {"", "scale=dbfs/hz", TW_RESULT_CURVE | TW_RESULT_SPECTROGRAM, TW_RESULT_SPECTRUM},
      {"", "channel=mid", TW_RESULT_SPECTRUM | TW_RESULT_WAVEFORM, 0},
      {"", "min-level=-90", TW_RESULT_PICTURE, TW_RESULT_ALL & ~TW_RESULT_PICTURE},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwSettings before = tw_test_settings(cases[i].before), after = tw_test_settings(cases[i].after);
    g_assert_cmphex(tw_options_compare(&before, &after) & (cases[i].stale | cases[i].fresh), ==,
                    cases[i].stale);
  }
}

static void test_command_quotes_names(void) {
  TwSettings settings = tw_test_settings("beta=8.6");
  for (const char **path =
           (const char *[]){"/a b/it's $(x) `y`;\n.wav", "/caf\xe9 100%'\\.wav", NULL};
       *path; path++) {
    g_autofree char *command = tw_command_line_format(
        "spectrum", &(TwOrigin){.path = (char *)*path}, &settings, TW_RESULT_ALL);
    g_assert_true(g_utf8_validate(command, -1, NULL));
    g_autofree char *script = g_strconcat("printf '%s|' ", command, NULL);
    g_autofree char *words = NULL;
    g_assert_true(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, 0, NULL, NULL,
                               &words, NULL, NULL, NULL));
    g_autofree char *expected = g_strdup_printf("twiddle-cli|spectrum|%s|--beta=8.6|", *path);
    g_assert_cmpstr(words, ==, expected);
  }
}

static void test_refusals(void) {
  const char *const cases[][2] = {
      {"algorithm=radix2 size=1000", "512 or 1024, or the tuned"},
      {"algorithm=dft size=2000000", "1048576 or less"},
      {"channel=9", "has 8 channels"},
      {"start=2", "from 0 to 1 s"},
      {"size=2^24", "N = 8388608 or less"},
      {"min-level=0", "below the highest"},
  };
  TwSourceInfo info = {.name = "name", .sample_rate = RATE, .channels = 8, .frames = RATE};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwSettings settings = tw_test_settings(cases[i][0]);
    g_autoptr(GError) error = NULL;
    g_assert_false(tw_settings_check(&settings, &info, &error));
    g_assert_error(error, TW_ERROR, TW_ERROR_USAGE);
    g_assert_nonnull(strstr(error->message, cases[i][1]));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/settings/round-trip", test_round_trip);
  g_test_add_func("/settings/command-quotes-names", test_command_quotes_names);
  g_test_add_func("/settings/units", test_units);
  g_test_add_func("/settings/staleness", test_staleness);
  g_test_add_func("/settings/refusals", test_refusals);
  return fixture_run();
}
