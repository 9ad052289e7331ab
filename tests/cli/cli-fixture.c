#include "cli/cli-fixture.h"

#include <sys/wait.h>

char *out, *err;

int run(const char *line) {
  g_autofree char *folder = fixture_path("");
  g_autofree char *tone = fixture_path("tone.wav");
  if (!g_file_test(tone, G_FILE_TEST_EXISTS)) {
    TwTestSignal signal = tw_test_signal_new(RATE, 2, RATE);
    tw_test_add_tone(&signal, 0, 1500, 0.5);
    tw_test_add_tone(&signal, 1, 3000, 0.1);
    g_free(tw_test_signal_save(&signal, "tone.wav"));
  }
  g_autofree char *script = g_strconcat("cli() { \"$CLI\" \"$@\"; }; ", line, NULL);
  int status = 0;
  g_free(out);
  g_free(err);
  g_assert_true(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, 0, NULL, NULL,
                             &out, &err, &status, NULL));
  g_test_message("%s: %s", line, err);
  g_assert_true(WIFEXITED(status));
  return WEXITSTATUS(status);
}

void assert_prints(const char *line, const char *words) {
  g_assert_cmpint(run(line), ==, 0);
  if (!strstr(out, words))
    g_assert_cmpstr(out, ==, words);
}

void assert_fails(const char *line, int status, const char *words) {
  g_assert_cmpint(run(line), ==, status);
  g_assert_cmpstr(out, ==, "");
  g_assert_nonnull(strstr(err, words));
}

JsonNode *run_for_json(const char *line) {
  g_assert_cmpint(run(line), ==, 0);
  JsonNode *root = json_from_string(out, NULL);
  g_assert_nonnull(root);
  return root;
}

void assert_number(JsonNode *root, const char *path, double expected, double tolerance) {
  g_autoptr(JsonNode) matches = json_path_query(path, root, NULL);
  g_assert_cmpuint(json_array_get_length(json_node_get_array(matches)), ==, 1);
  g_assert_cmpfloat_with_epsilon(json_array_get_double_element(json_node_get_array(matches), 0),
                                 expected, tolerance);
}

int cli_fixture_run(const char *program) {
  g_autofree char *absolute = g_canonicalize_filename(program, NULL);
  g_setenv("CLI", absolute, TRUE);
  return fixture_run();
}
