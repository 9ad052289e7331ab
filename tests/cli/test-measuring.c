#include "cli/cli-fixture.h"

#include <math.h>

#define HALF_DB (-6.0206)

static void test_generate(void) {
  for (const char **kind = (const char *[]){"sine", "two-tone", "white", "pink", "sweep", NULL};
       *kind; kind++) {
    g_autofree char *line = g_strdup_printf(
        "cli generate %s -o g.wav --duration 2 --rate 44100 --level -18 && cli levels g.wav --json",
        *kind);
    g_autoptr(JsonNode) json = run_for_json(line);
    assert_number(json, "$.channels[0].rms_db", -18, 0.05);
    assert_number(json, "$.settings.duration", 2, 1e-9);
    assert_number(json, "$.settings.sample_rate", 44100, 1e-9);
  }
  assert_prints(
      "cli generate two-tone --frequency 19000,20000 --duration 1 -o g.wav && cli distortion g.wav",
      "difference-tone");
  assert_prints("cli generate sine --frequency 440,5 --duration 1 -o g.wav && cli distortion g.wav",
                " 440.500\n");
  assert_fails("cli generate pink --level -3 -o g.wav", 2, "would clip");
  assert_prints(
      "cli generate sine --frequency 1,5k --rate 44.1kHz --duration 500ms --level '-6 dBFS' -o "
      "g.wav && cli peaks g.wav --count 1 && cli info g.wav | grep -x 'frames: 22050'",
      "1500.000      -6.00");
  assert_fails("cli generate sweep --frequency 997,5 -o g.wav", 2, "a colon");
  assert_fails("cli generate sine --frequency 30000 -o g.wav", 2, "half the rate");
  assert_fails("cli generate hum -o g.wav", 2, "sine, two-tone");
}

static void test_calibration(void) {
  assert_prints("cli generate sine --level -26 --duration 1 -o cal.wav; printf '1000 1\\n1500 "
                "3\\n' > mic.txt; "
                "cli generate pink --duration 1 -o pink.wav",
                "");
  g_autoptr(JsonNode) levels =
      run_for_json("cli levels tone.wav --calibration-tone cal.wav --json");
  assert_number(levels, "$.channels[0].rms_db", 120 + HALF_DB, 0.01);
  assert_number(levels, "$.channels[0].peak_dbfs", HALF_DB, 0.001);
  g_assert_nonnull(strstr(out, "\"unit\" : \"dB SPL\""));
  g_autoptr(JsonNode) peaks = run_for_json("cli peaks tone.wav --calibration-tone cal.wav "
                                           "--calibration-level 114 --microphone mic.txt --json");
  assert_number(peaks, "$.peaks[0].level_dbfs", HALF_DB, 0.001);
  assert_number(peaks, "$.peaks[0].level_db", 141 - 3 + HALF_DB, 0.01);
  g_autoptr(JsonNode) bands =
      run_for_json("cli bands tone.wav --weighting a --calibration 100 --json");
  assert_number(bands, "$.total_db.ch2", 80 + tw_test_a_weighting(3000), 0.01);
  assert_prints("cli spectrum tone.wav --calibration -3 --unit '=V,1'",
                "# calibration: -3\n# unit: =V%2C1\n");
  assert_prints("cli levels tone.wav --calibration 3 --unit '=V,1' -o l.csv && cat l.csv",
                ",\"'=V,1\",3.00\n");
  assert_fails("cli levels tone.wav --calibration-tone pink.wav", 1, "no steady tone");
  assert_fails("cli levels tone.wav --calibration-tone cal.wav --calibration 3", 2, "not both");
  assert_fails("cli levels tone.wav --microphone mic.txt -o mic.txt", 1, "it is the input file");
  assert_fails("echo 20 x > bad.txt; cli levels tone.wav --microphone bad.txt", 1, "line 1");
}

/* Half a cycle below zero is left over, so the mean is just under it. */
static void test_zero_has_no_sign(void) {
  assert_prints("cli generate sine --duration 1 --level -100 -o g.wav && "
                "cli levels g.wav --start 0.0005 -o l.csv && cat l.csv",
                "-100.00,0.000000,");
}

static void test_several_files(void) {
  g_assert_cmpint(run("cp tone.wav '=a,b.wav'; echo no > text.wav"), ==, 0);
  for (const char **command = (const char *[]){"info", "peaks", "levels", "distortion", NULL};
       *command; command++) {
    g_autofree char *line = g_strdup_printf("cli %s tone.wav text.wav '=a,b.wav' --json", *command);
    g_assert_cmpint(run(line), ==, 1);
    g_assert_nonnull(strstr(err, "twiddle-cli: “text.wav” is text"));
    g_autoptr(JsonNode) list = json_from_string(out, NULL);
    g_assert_cmpuint(json_array_get_length(json_node_get_array(list)), ==, 2);
    JsonObject *second = json_array_get_object_element(json_node_get_array(list), 1);
    g_assert_cmpstr(json_object_get_string_member(second, "file"), ==, "=a,b.wav");
    g_assert_true(json_object_has_member(second, "warnings"));
    g_autofree char *table =
        g_strdup_printf("cli %s tone.wav '=a,b.wav' -o t.csv && cat t.csv", *command);
    assert_prints(table, "\n\"./=a,b.wav\",");
    g_assert_true(g_str_has_prefix(out, "file,"));
  }
  assert_fails("cli info ./text.wav text.wav", 1, "./text.wav: “text.wav”");
  assert_prints("cp tone.wav 日本.wav && cli info tone.wav 日本.wav", "\n日本.wav  WAV");
}

static void test_matched_masters(void) {
  assert_prints(
      "cli generate pink --duration 1 -o loud.wav --level -15; cli generate pink --duration 1 -o "
      "soft.wav --level -22; "
      "cli spectrum loud.wav soft.wav --difference | grep -E '^(freq|1500,)' | cut -d, -f4",
      "soft.wav:difference_ch1\n-7.0000\n");
  g_autoptr(JsonNode) json =
      run_for_json("cli bands loud.wav soft.wav --match loudness --difference --json");
  assert_number(json, "$[1].gain_db", 7, 0.001);
  assert_number(json, "$[1].levels.difference_ch1[17]", 0, 0.001);
  assert_prints("cli spectrum loud.wav soft.wav --match loudness --difference -o m.png && head -c "
                "4 m.png | tail -c 3",
                "PNG");
  g_assert_cmpint(run("cli spectrum missing.wav loud.wav soft.wav --difference"), ==, 1);
  g_assert_nonnull(strstr(err, "--difference"));
  g_assert_nonnull(strstr(out, "\nfrequency_hz,loud.wav:ch1,soft.wav:ch1\n"));
}

static void test_response(void) {
  assert_prints("cli generate sweep --duration 1 -o in.wav; cli generate sweep --duration 1 "
                "--level -26 -o out.wav; "
                "cli response out.wav --reference in.wav",
                "# delay_s: 0\nfrequency_hz,gain_db,phase_deg,coherence\n");
  g_assert_true(g_regex_match_simple("\n1500,-6\\.0000,0\\.0000,(1\\.000|0\\.999)", out, 0, 0));
  assert_prints("cli generate white --duration 1 -o w.wav && cli response w.wav --reference w.wav "
                "| grep '^[1-9]' | cut -d, -f4 | sort -u | head -n 1",
                "1.0000\n");
  g_autoptr(JsonNode) impulse = run_for_json(
      "cli response out.wav --reference in.wav -o h.wav && cli spectrum h.wav -N whole --json");
  assert_number(impulse, "$.levels.ch1[128]", -6 + 20 * log10(2.0 / 4096), 0.01);
  assert_fails("cli response out.wav --reference in.wav -o in.wav", 1, "it is the input file");
  assert_fails("cli response out.wav", 2, "has one channel");
}

static void test_ignored_options(void) {
  const char *const cases[][2] = {
      {"levels tone.wav -N 256", "size"},
      {"peaks tone.wav --weighting a", "weighting"},
      {"spectrum tone.wav --width 9", "width"},
      {"spectrum tone.wav --window hann --beta 3", "beta"},
      {"bands tone.wav --unit Pa", "unit"},
      {"window --overlap 3", "overlap"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *line = g_strdup_printf("cli %s --json", cases[i][0]);
    g_autofree char *words = g_strdup_printf("--%s has no effect", cases[i][1]);
    assert_prints(line, words);
    g_assert_nonnull(strstr(err, words));
  }
  assert_prints("cli bands tone.wav tone.wav --difference -o b.svg 2>&1", "--difference has no");
  assert_prints("cli info tone.wav --json -o i.csv 2>&1", "--json has no");
  assert_prints("cli help peaks", "--count");
  g_assert_null(strstr(out, "--weighting"));
  for (const char **command =
           (const char *[]){"lesson --list", "devices", "transform", "spectrum tone.wav",
                            "distortion tone.wav", "bench -N 8 -b cpu -a dft", NULL};
       *command; command++) {
    g_autofree char *line = g_strdup_printf("cli %s --json", *command);
    g_autoptr(JsonNode) json = run_for_json(line);
    g_assert_cmpuint(
        json_array_get_length(json_object_get_array_member(json_node_get_object(json), "warnings")),
        ==, 0);
  }
}

static void test_tables_say_what_they_mean(void) {
  assert_prints("cli distortion tone.wav", "20-20000");
  g_assert_true(g_regex_match_simple("thd_db +below .*thd_n_percent +[\\d.e-]+%.*weighting +z", out,
                                     G_REGEX_DOTALL, 0));
  assert_prints("cli peaks tone.wav", "  0-24000\n");
  assert_prints("cli generate white --duration 1 -o w.wav && cli peaks w.wav | grep -c thd_db; cli "
                "peaks w.wav --json | grep kind",
                "0\n      \"kind\" : \"none\"");
  assert_fails("cli spectrum tone.wav --min-frequency 30000 --max-frequency 40000 -o a.png", 2,
               "half its rate");
  assert_fails("cli spectrogram tone.wav --min-frequency 30000 -o a.png", 2, "half its rate");
  assert_fails("cli levels tone.wav --low 30000", 2, "half its rate");
}

/* Each measurement's transforms run where they are told to. */
static void test_backend(gconstpointer backend) {
  g_autofree char *probe = g_strdup_printf("cli window -N 2 -b %s", (const char *)backend);
  if (run(probe) != 0) {
    g_test_skip("This machine has no such device");
    return;
  }
  g_assert_cmpint(run("cli generate pink --duration 0.08 -o x.wav; cli generate pink --duration "
                      "0.08 --level -26 -o y.wav"),
                  ==, 0);
  const struct {
    const char *command, *path;
    double expected;
  } cases[] = {{"levels tone.wav --duration 0.04 --low 100", "$.channels[1].rms_db", -20},
               {"bands tone.wav --duration 0.04", "$.levels.ch1[19]", HALF_DB},
               {"distortion tone.wav --duration 0.04", "$.channels[0].level_db", HALF_DB},
               {"response y.wav --reference x.wav -N 256", "$.gain_db[50]", -6}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *line =
        g_strdup_printf("cli %s -b %s --json", cases[i].command, (const char *)backend);
    g_autofree char *device = g_strdup_printf("\"device\" : \"%s", (const char *)backend);
    g_autoptr(JsonNode) json = run_for_json(line);
    assert_number(json, cases[i].path, cases[i].expected, 0.01);
    g_assert_nonnull(strstr(out, device));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/measuring/generate", test_generate);
  g_test_add_func("/measuring/calibration", test_calibration);
  g_test_add_func("/measuring/zero-has-no-sign", test_zero_has_no_sign);
  g_test_add_func("/measuring/several-files", test_several_files);
  g_test_add_func("/measuring/matched-masters", test_matched_masters);
  g_test_add_func("/measuring/response", test_response);
  g_test_add_func("/measuring/ignored-options", test_ignored_options);
  g_test_add_func("/measuring/tables-say-what-they-mean", test_tables_say_what_they_mean);
  g_test_add_data_func("/measuring/backend/opencl", "opencl", test_backend);
  g_test_add_data_func("/measuring/backend/cuda", "cuda", test_backend);
  return cli_fixture_run(argv[1]);
}
