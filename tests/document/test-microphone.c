#include "analysis/tw-test-signal.h"
#include "base/tw-error.h"
#include "document/tw-microphone-file.h"

static const TwMicrophone *load_text(const char *text, gsize length, GError **error) {
  g_autoptr(GString) bytes = g_string_new_len(text, (gssize)length);
  g_autofree char *path = save("microphone.txt", bytes);
  return tw_microphone_load(path, error);
}

static void test_as_makers_write_them(void) {
  const char *const files[] = {
      "10 -1.5\n1000 0.5\n20000.5 2\n",
      "\"Sens Factor =-.6dB, SERNO: "
      "7001234\"\r\n10.000\t-1.5\t3\r\n1000.000\t0.5\t0\r\n20000.500\t2.0\t-9\r\n",
      "*1000Hz\t-38.5\n\n10.00\t-1.5\n1000.00\t0.5\n20000.50\t2.0",
      "\xef\xbb\xbf"
      "10,-1.5\n1000,0.5\n20000.5,2\n",
      "Kalibrierung f\xfcr Mikrofon 7\nHz;dB;Phase\n10;-1,5;0\n1000;0,5;0\n20000,5;2;0\n;;\n",
      "10,000 \xe2\x88\x92"
      "1,500\r1000,000 +0,500\r20000,500 2,000\r",
      "Freq(Hz), SPL(dB)\n 1.0e1, -1.5,\n# the middle\n 1.0e3, .5,\n 20000.5, 2,\n",
      "\"10\",\"-1,5\"\n\"1000\",\"0,5\"\n\"20000,5\",\"2\"\n",
      "\"2024 unit 7\"\n20000.5 2\n1000 0.5\n1000 0.5\n10 -1.5\n0 -40\n",
  };
  const double expected[][2] = {{0, -1.5},   {10, -1.5},   {100, -0.5},
                                {1000, 0.5}, {20000.5, 2}, {90000, 2}};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    const TwMicrophone *microphone = load_text(files[i], strlen(files[i]), &error);
    g_assert_no_error(error);
    for (size_t j = 0; j < G_N_ELEMENTS(expected); j++)
      g_assert_cmpfloat_with_epsilon(tw_microphone_get_gain_db(microphone, expected[j][0]),
                                     expected[j][1], 1e-9);
  }
}

static void test_malformed(void) {
  const char *const cases[][2] = {
      {"", "holds no table"},
      {"Title\n1000 0\n", "holds no table"},
      {"20 abc\n100 0\n900 1\n", "line 1, “20 abc”"},
      {"20 0\n100 0\noops\n900 1\n", "line 3"},
      {"Hz,dB\nn/a,-1.5\n100,0\n900,1\n", "line 2"},
      {"20 0\n100 nan\n900 1\n", "line 2"},
      {"20 0\n100\n900 1\n", "line 2"},
      {"20 0\n100 500\n900 1\n", "line 2"},
      {"500\t0\n900\t0\n1,000\t1\n", "thousands separators"},
      {"20 0\n900 1\n900 2\n", "come before"},
      {"20,0\n900,1,5\n", "number of columns"},
      {"kHz dB\n0.02 0\n20 1\n", "in kHz"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(load_text(cases[i][0], strlen(cases[i][0]), &error));
    g_assert_error(error, TW_ERROR, TW_ERROR_FILE);
    g_test_message("%s", error->message);
    g_assert_nonnull(strstr(error->message, cases[i][1]));
  }
  g_autoptr(GError) error = NULL;
  g_assert_null(load_text("\xff\xfe"
                          "2\0"
                          "0\0",
                          6, &error));
  g_assert_nonnull(strstr(error->message, "UTF-8"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/microphone/as-makers-write-them", test_as_makers_write_them);
  g_test_add_func("/microphone/malformed", test_malformed);
  return fixture_run();
}
