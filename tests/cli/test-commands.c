#include "audio/ffmpeg-fixture.h"
#include "cli/cli-fixture.h"

#include <math.h>

#define RULE "================================\n"

static void test_worked_example(void) {
  const double expected[] = {35.4, 33.9,  3.82132,  0.89289, -5.8, -3.3, 5.97107,  7.04264,
                             -0.4, -14.7, -0.42132, 2.30711, -1.6, -3.9, -8.17107, -1.44264};
  for (const char **line =
           (const char *[]){"cli -N 8 -a fft", "cli transform", "cli -N8 -atuned -bauto",
                            "cli --data_length=8 --algorithm radix4", NULL};
       *line; line++) {
    g_assert_cmpint(run(*line), ==, 0);
    g_assert_true(g_regex_match_simple("^Running .+ with N=8\n$", err, 0, 0));
    g_assert_true(g_regex_match_simple(
        "^TOTAL PROCESSED SAMPLES: 8\n" RULE
        "(XR\\[(\\d)\\]: -?\\d+\\.\\d{10} \nXI\\[\\2\\]: -?\\d+\\.\\d{10} \n" RULE "){8}$",
        out, 0, 0));
    const char *cursor = out;
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
      cursor = strstr(cursor, "]: ") + 3;
      g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cursor, NULL), expected[i], 1e-5);
    }
  }
}

static void test_transform_flags(void) {
  assert_prints("cli -N 16 -s -f -3", "XR[0]: -48.0000000000 \n");
  g_assert_cmpint(run("cli -p -t 3 -N 100"), ==, 0);
  g_assert_true(g_regex_match_simple("^( {4}\\d\\.\\d{8} \\(s\\)\n){3}$", out, 0, 0));
  assert_prints(
      "cli -N 12 -s -f 5 -o y.raw && cli --input y.raw --inverse -a gpu -b cpu -N 16 2>&1; echo $?",
      "Leave out -N.\n2");
  assert_prints("cli --input y.raw --inverse", "XR[11]: 5.0000");
  assert_fails("head -c 13 y.raw > cut.raw; cli --input cut.raw", 1, "13 bytes");
  assert_fails("printf '\\377\\377\\377\\177abcd' > nan.raw; cli --input nan.raw", 1,
               "not a finite number");
  assert_fails("cli -N 12 -a fft", 2, "8 or 16, or the tuned");
}

static void test_spectrum(void) {
  assert_prints("cli spectrum tone.wav", "\nfrequency_hz,ch1,ch2\n0,");
  g_assert_nonnull(strstr(out, "# size: 4096\n"));
  g_assert_nonnull(strstr(out, "\n1500,-6.0206,"));
  assert_prints("cli spectrum tone.wav | grep -vc '^#'", "2050\n");
  assert_prints("cat tone.wav | cli spectrum - --channel 2 -N 256", "\n3000,-20.0000\n");
  g_autoptr(JsonNode) json =
      run_for_json("cli spectrum tone.wav --beta ' 8,6' -o s.JSON && cat s.JSON");
  assert_number(json, "$.settings.beta", 8.6, 1e-12);
  assert_number(json, "$.frequency_hz[256]", 3000, 1e-9);
  assert_number(json, "$.levels.ch2[256]", -20, 0.001);
}

static void test_other_commands(void) {
  g_autoptr(JsonNode) peaks = run_for_json("cli peaks tone.wav --count 2 --json");
  assert_number(peaks, "$.peaks[1].channel", 2, 0.1);
  assert_number(peaks, "$.peaks[1].frequency_hz", 3000, 0.01);
  assert_number(peaks, "$.peaks[1].level_dbfs", -20, 0.01);
  assert_number(peaks, "$.distortion[0].snr_db", 145, 15);
  assert_prints("cli peaks tone.wav", "1500.000      -6.021  F#6    +23.3\n");
  g_autoptr(JsonNode) info =
      run_for_json("head -c 40000 tone.wav > cut.wav; cli info cut.wav --json");
  assert_number(info, "$.frames", 4990, 10);
  g_assert_true(g_str_has_prefix(err, "warning: "));
  g_autoptr(JsonNode) window = run_for_json("cli window -N 1024 --json");
  assert_number(window, "$.highest_sidelobe_db", -89.9, 0.05);
  assert_prints("cli window --beta 1e-8 --json", "\"beta\" : 1e-08,\n");
  assert_prints("cli window -N 4 --window hann", "0\n0.5\n1\n0.5\n");
  g_autoptr(JsonNode) devices =
      run_for_json("OCL_ICD_VENDORS=/nonexistent OCL_ICD_FILENAMES= cli devices --json");
  g_assert_true(
      g_regex_match_simple("\"id\" : \"cpu\".*\"unavailable\".*\"opencl\",\\s+\"reason\" : \"\\w",
                           out, G_REGEX_DOTALL, 0));
}

static void test_pictures(void) {
  assert_prints("cli spectrum tone.wav -o a.png && head -c 4 a.png | tail -c 3", "PNG");
  assert_prints("cli spectrum tone.wav -o a.pdf && head -c 4 a.pdf", "%PDF");
  assert_prints("timeout 60 \"$CLI\" spectrum tone.wav -o c.pdf --frequency-axis log "
                "--max-frequency 1e-322 && head -c 4 c.pdf",
                "%PDF");
  assert_prints("cli spectrogram tone.wav -o b.png --width 99 && head -c 4 b.png | tail -c 3",
                "PNG");
  assert_prints("cli spectrogram tone.wav -o b.npy --width 10 --height 2049 && head -c 128 b.npy | "
                "tail -c 118",
                "'descr': '<f4', 'fortran_order': False, 'shape': (2, 10, 2049)");
  g_autofree char *path = fixture_path("b.npy");
  g_autoptr(GString) array = load(path);
  g_assert_cmpuint(array->len, ==, 128 + sizeof(float[2][10][2049]));
  const float(*db)[10][2049] = (gpointer)(array->str + 128);
  g_assert_cmpfloat_with_epsilon(db[0][9][128], -6.0206, 0.001);
  g_assert_cmpfloat_with_epsilon(db[1][0][256], -20, 0.001);
}

static void test_names_stay_text(void) {
  assert_prints("name=$(printf '<b>&\\n=1,\\351\\037.wav'); cp tone.wav \"$name\"; cli spectrum "
                "\"$name\" -o n.svg && cli spectrum \"$name\" -o n.json && cli spectrum \"$name\"",
                "# file: <b>&%0A=1%2C\xef\xbf\xbd%1F.wav\n");
  assert_prints("xmllint --noout n.svg && cat n.json", "\"<b>&\\n=1,\xef\xbf\xbd\\u001f.wav\"");
}

static void test_decimal_comma_locale(void) {
  if (run("localedef -i de_DE -f ISO-8859-1 ./de && LOCPATH=. LC_ALL=de locale decimal_point") !=
          0 ||
      *out != ',') {
    g_test_skip("There is no German locale to build");
    return;
  }
  assert_prints(
      "all() { cli spectrum tone.wav --beta $1; cli peaks tone.wav; cli peaks tone.wav "
      "--json; cli info tone.wav; cli window -N 9 --beta $1; cli -N 8; }; "
      "all 8.6 > plain; export LOCPATH=. LC_ALL=de LANGUAGE=en; all 8,6 | cmp - plain && all 8.6 | "
      "cmp - plain && echo same",
      "same");
}

static void test_refusals(void) {
  assert_fails("cli", 2, "--help");
  assert_fails("cli spectra tone.wav", 2, "not a command");
  assert_fails("cli spectrum", 2, "Name an audio file");
  assert_fails("cli spectrogram tone.wav more.wav", 2, "too many");
  assert_fails("cli spectrum tone.wav --bogus", 2, "--bogus");
  assert_fails("cli spectrum tone.wav -N 0", 2, "from 1 to 16777216");
  assert_fails("cli spectrum tone.wav --overlap 100", 2, "from 0 to 99.99");
  assert_fails("cli spectrum tone.wav -o a.xlsx", 2, ".csv, .json");
  assert_fails("cli spectrogram tone.wav -o a.png --width 40000", 2, "30000 a side");
  assert_fails("cli spectrum missing.wav", 1, "missing.wav");
  assert_fails("cli spectrum tone.wav -b cpu:1", 1, "no device");
}

static void test_faults(void) {
  assert_fails("cp tone.wav in.csv; cli spectrum in.csv -o ./in.csv", 1, "it is the input file");
  assert_fails("cli spectrum - -o in.csv < in.csv", 1, "it is the input file");
  assert_prints("echo old > old.csv; (ulimit -f 4; cli spectrum tone.wav -o old.csv); echo $?; cat "
                "old.csv; cmp in.csv tone.wav",
                "1\nold\n");
  assert_fails("cli spectrum tone.wav > /dev/full", 1, "No space left");
  assert_prints("{ cli spectrum tone.wav -N 2^17; echo status $? >&2; } | head -c 6", "# file");
  g_assert_true(g_str_has_suffix(err, "Broken pipe.\nstatus 1\n"));
  /* The first line of output says that the work has begun. */
  assert_fails("mkfifo log; env --default-signal \"$CLI\" -N 2^20 -o never.raw 2> log & { read -r "
               "line; kill -INT $!; cat >&2; } < log; wait $!; s=$?; ls | grep never.raw; exit $s",
               1, "Interrupted");
}

static void test_little_memory(void) {
  if (run("ulimit -v 400000; cli --version") != 0) {
    g_test_skip("A sanitizer's build cannot start in a limited address space");
    return;
  }
  assert_prints("ulimit -v 400000; cli spectrum tone.wav", "\n1500,-6.0206,");
  assert_fails("ulimit -v 400000; cli spectrum tone.wav -N 2^24", 1, "not enough memory");
  assert_fails("ulimit -v 400000; cli spectrogram tone.wav -o a.png --width 20000 --height 3000", 1,
               "memory");
  assert_fails("ulimit -v 400000; cli -N 16777213 -a tuned -p", 1, "not enough memory");
  assert_prints("ulimit -v 150000; cli spectrogram tone.wav -o a.npy --height 2^24 && head -c 128 "
                "a.npy | tail -c 118",
                "(2, 43, 2049)");
  assert_prints("ulimit -v 220000; cli spectrogram tone.wav -o m.pdf && head -c 4 m.pdf", "%PDF");
  assert_fails("ulimit -v 80000; cli spectrum tone.wav -o a.png", 1, "memory");
}

static void test_closed_streams(void) {
  assert_fails("cat tone.wav | cli peaks - >&-", 1, "standard output");
  assert_fails("cli peaks - <&-", 1, "Standard input");
}

/* Opening the pipe for writing returns once the program, past its start, has opened it too. */
static void test_hangup(void) {
  assert_fails("mkfifo a; \"$CLI\" info a & exec 3>a; kill -HUP $!; wait $!", 1, "Interrupted");
  assert_prints("mkfifo b; nohup \"$CLI\" info b & exec 3>b; kill -HUP $!; cat tone.wav >&3; exec "
                "3>&-; wait $!",
                "frames: 48000");
}

static void test_time_expansion(void) {
  assert_prints("(cat tone.wav; printf 'guan\\6\\0\\0\\0TE: 10') > bat.wav; cli info bat.wav",
                "slowed 10 times");
  g_assert_nonnull(strstr(out, "speakers: front-left front-right\n"));
  g_autoptr(JsonNode) tagged = run_for_json("cli peaks bat.wav --time-expansion auto --json");
  assert_number(tagged, "$.peaks[0].frequency_hz", 15000, 0.1);
  g_assert_cmpstr(err, ==, "");
  g_autoptr(JsonNode) stated = run_for_json("cli peaks tone.wav --time-expansion 2,5 --json");
  assert_number(stated, "$.peaks[0].frequency_hz", 3750, 0.1);
  assert_fails("cli peaks tone.wav --time-expansion 0", 2, "Time expansion");
}

static void test_tracks(void) {
  assert_fails("cli peaks tone.wav --track 2", 2, "no track 2");
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg("-i tone.wav -f lavfi -i sine=700:d=1 -map 0 -map 1 -c:a flac -metadata:s:1 "
             "language=spa two.mka");
  assert_prints("cli info two.mka", "\ntrack 2: spa, FLAC");
  g_autoptr(JsonNode) info = run_for_json("cli info two.mka --json");
  assert_number(info, "$.tracks[1].sample_rate", 44100, 0.1);
  g_autoptr(JsonNode) peaks = run_for_json("cli peaks two.mka --track 2 --json");
  assert_number(peaks, "$.peaks[0].frequency_hz", 700, 0.01);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cli/worked-example", test_worked_example);
  g_test_add_func("/cli/transform-flags", test_transform_flags);
  g_test_add_func("/cli/spectrum", test_spectrum);
  g_test_add_func("/cli/other-commands", test_other_commands);
  g_test_add_func("/cli/pictures", test_pictures);
  g_test_add_func("/cli/names-stay-text", test_names_stay_text);
  g_test_add_func("/cli/decimal-comma-locale", test_decimal_comma_locale);
  g_test_add_func("/cli/refusals", test_refusals);
  g_test_add_func("/cli/faults", test_faults);
  g_test_add_func("/cli/closed-streams", test_closed_streams);
  g_test_add_func("/cli/hangup", test_hangup);
  g_test_add_func("/cli/time-expansion", test_time_expansion);
  g_test_add_func("/cli/tracks", test_tracks);
  g_test_add_func("/cli/little-memory", test_little_memory);
  return cli_fixture_run(argv[1]);
}
