/* The ladder, whole and broken in each way, through `twiddle-cli kernel`. PoCL takes a second for
 * each kernel and size, so cases that add little to test-kernel.c wait for "-m thorough". */

#include "bench/kernel/tw-kernel-program.h"
#if TW_TEST_HAS_CUDA
#include "compute/cuda/tw-cuda-api.h"
#include "compute/cuda/tw-nvrtc.h"
#endif

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <sys/wait.h>

typedef struct {
  const char *name, *step;
  const char *edits[7]; /* pairs of what to replace and with what, in either language */
  const char *options;
  const char *outcomes; /* verdict or verdict/diagnosis, for each size */
  const char *words;    /* in the last size's message */
  gboolean is_rare;
} Case;

#define SHARED "3-radix2-shared"
#define STORE "out[k] = points[k];"
#define REPEATED_PRODUCTS                                                                          \
  ("  float half_turns = -2.0f * (k != 0) / size;\n#define STEP(w) float2 power = w; "             \
   "for (int i = 1; i < k; i++) power = multiply(power, w); return power;")
#define STAGE_END "/* the next stage reads what others wrote */"

static const Case cases[] = {
    {"dft", "1-direct-dft", .options = "-N 100", .outcomes = "right", .is_rare = TRUE},
    {"launches", "2-radix2-launches", .options = "-N 1024", .outcomes = "right"},
    {"shared", SHARED, .options = "-N 1024", .outcomes = "right", .is_rare = TRUE},
    {"radix4", "4-radix4", .options = "-N 32", .outcomes = "right", .is_rare = TRUE},
    {"stockham", "5-stockham", .options = "-N 2048", .outcomes = "right"},

    {"conjugated", SHARED, .edits = {"-2.0f * k", "2.0f * k"}, "-N 64", "wrong/conjugated",
     "wrong way", TRUE},
    {"bit-reversed", SHARED, .edits = {"points[reverse_bits(j)]", "points[j]"}, "-N 64",
     "wrong/bit-reversed", "input in bit-reversed order"},
    {"digit-reversed", "5-stockham",
     .edits = {"out[j + r * N / 4]", "out[j % 4 * 16 + j / 4 * 4 + r]"}, "-N 64",
     "wrong/digit-reversed", "base-4", TRUE},
    {"scaled", SHARED,
     .edits = {STORE, "{ out[k].x = points[k].x / N; out[k].y = points[k].y / N; }"}, "-N 64",
     "wrong/scaled", "1/N", TRUE},
    {"incomplete", SHARED, .edits = {"k < N; k += stride", "k < N / 4; k += stride"}, "-N 64",
     "wrong/incomplete", "bin 16 of transform 0", TRUE},
    {"one-block", SHARED,
     .edits = {"butterfly < N / 2; butterfly += stride", "butterfly < N / 2; butterfly += N",
               "points[reverse_bits(j)] = in[j];", "points[reverse_bits(j)] = in[j % stride];"},
     "-N 64 --block 16", "wrong/one-block", "right at N = 16"},
    {"reads-output", SHARED, .edits = {STORE, "out[k] = out[k] + points[k];"}, "-N 64",
     "unstable/reads-output", "zeros"},
    {"no-barrier", SHARED,
     .edits = {"barrier(CLK_LOCAL_MEM_FENCE); " STAGE_END, "", "__syncthreads(); " STAGE_END, ""},
     "-N 1024", "(wrong|unstable)/race", "barrier", TRUE},
    {"overrun", SHARED, .edits = {STORE, "{ " STORE " if (k == 0) out[batch * N] = points[0]; }"},
     "-N 64", "wrong/out-of-bounds", "index 320 where the last is 191"},
    {"underrun", SHARED, .edits = {STORE, "out[(int)k - 1] = points[k];"}, "-N 64",
     "wrong/out-of-bounds", "index −1", TRUE},
    {"drift", SHARED,
     .edits = {"  float half_turns = -2.0f * k / size;", REPEATED_PRODUCTS,
               "  return (float2)(cospi(half_turns), sinpi(half_turns));",
               "  float2 w = (float2)(cospi(half_turns), sinpi(half_turns));\n  STEP(w)",
               "  return w;", "  STEP(w)"},
     "-N 4096", "wrong/drift", "product of the last"},
    {"fault", SHARED,
     .edits = {STORE, "out[N == 64 ? k + (size_t)n * 0x4000000000 : k] = points[k];"}, "-N 64,16",
     "crashed right"},
    {"hang", SHARED,
     .edits = {STORE, "for (size_t i = 0; i < (size_t)1 << 60; i++) out[k] = out[k] + in[k];"},
     "-N 16 --timeout 1.5", "timeout", "stopped after 1.5"},
    {"typo", SHARED, .edits = {STORE, "out[k] = pints[k];"}, "-N 16", "no-compile", "pints"},
    {"own-n", SHARED, .edits = {" batch)", " N)"}, "-N 16", "no-compile", "already a macro", TRUE},
    {"misnamed", SHARED, .edits = {"void transform", "void fft"}, "-N 16", "no-compile",
     "void transform", TRUE},
    {"wrong-arguments", SHARED,
     .edits = {"// twiddle: block", "// twiddle: launches = 1\n// twiddle: block"},
     "-N 16 --block 4096", "crashed/bad-launch", "4096 threads", TRUE},
};

static const char *program, *ladder;

static GString *apply(const Case *test, const char *ending) {
  g_autofree char *path = g_strdup_printf("%s/%s.%s", ladder, test->step, ending), *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  GString *source = g_string_new(text);
  for (const char *const *edit = test->edits; *edit; edit += 2)
    g_string_replace(source, edit[0], edit[1], 1);
  g_assert_cmpint(g_str_equal(source->str, text), ==, !test->edits[0]);
  return source;
}

static void assert_names_the_typo(const char *log, const char *source, const char *ending) {
  guint line = 1;
  for (const char *c = source; c < strstr(source, "pints"); c++)
    line += *c == '\n';
  g_autofree char *place = g_strdup_printf("my \"fft\"\\.%s[:(]%u[:)]", ending, line);
  g_assert_true(g_regex_match_simple(place, log, 0, 0));
}

static void run(const Case *test, const char *ending, const char *options, const char *outcomes) {
  g_autoptr(GString) source = apply(test, ending);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_strdup_printf("%s/my \"fft\".%s", folder, ending);
  g_assert_true(g_file_set_contents(path, source->str, -1, NULL));
  g_autofree char *command =
      g_strdup_printf("'%s' kernel '%s' --json --points 1 %s", program, path, options);
  g_autofree char *out = NULL, *err = NULL;
  int status = 0;
  g_assert_true(g_spawn_command_line_sync(command, &out, &err, &status, NULL));
  g_test_message("%s\n%s%s", command, out, err);
  g_assert_null(strstr(err, " generated."));
  g_unlink(path);
  g_rmdir(folder);

  g_autoptr(JsonNode) root = json_from_string(out, NULL);
  JsonArray *results = json_object_get_array_member(json_node_get_object(root), "results");
  g_autoptr(GString) found = g_string_new(NULL);
  const char *message = "";
  for (guint i = 0; i < json_array_get_length(results); i++) {
    JsonObject *result = json_array_get_object_element(results, i);
    const char *verdict = json_object_get_string_member(result, "verdict");
    const char *diagnosis = json_object_get_string_member(result, "diagnosis");
    g_string_append_printf(found, "%s%s%s%s", i ? " " : "", verdict, diagnosis ? "/" : "",
                           diagnosis ?: "");
    message = json_object_get_string_member(result, "message");
    g_assert_cmpint(json_object_get_double_member(result, "compute_s") > 0, ==,
                    g_str_equal(verdict, "right"));
  }
  g_autofree char *pattern = g_strdup_printf("^%s$", outcomes);
  if (!g_regex_match_simple(pattern, found->str, 0, 0) ||
      (test->words && !strstr(message, test->words)))
    g_test_fail_printf("Expected %s, and got %s", outcomes, found->str);
  else if (g_str_equal(test->name, "typo"))
    assert_names_the_typo(message, source->str, ending);
  g_assert_true(WIFEXITED(status));
  g_assert_cmpint(WEXITSTATUS(status), ==, !g_regex_match_simple("^(right ?)+$", found->str, 0, 0));
}

static void run_on(const Case *test, const char *backend, const char *ending) {
  g_autoptr(GError) error = NULL;
  if (!tw_device_find(backend, &error))
    g_test_skip(error->message);
  else if (g_test_thorough() && !test->edits[0])
    run(test, ending, "-N 4,8,32,256,2048,4096 --points 2^17", "right( right){5}");
  else
    run(test, ending, test->options, test->outcomes);
}

static void test_opencl(gconstpointer test) {
  run_on(test, "opencl", "cl");
}

static void test_cuda(gconstpointer test) {
  run_on(test, "cuda", "cu");
}

/* This needs the toolkit but no GPU. */
static void test_nvrtc(void) {
#if TW_TEST_HAS_CUDA
  if (!tw_nvrtc_api_load(20, 80, NULL)) {
    g_test_skip("The CUDA Toolkit is not installed.");
    return;
  }
  for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
    gboolean has_typo = g_str_equal(test->name, "typo");
    if ((test->edits[0] && !has_typo && !g_test_thorough()) || g_str_equal(test->name, "own-n"))
      continue;
    g_autoptr(GString) text = g_string_prepend(apply(test, "cu"), "#include <cuda_runtime.h>\n");
    g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
    g_autoptr(TwKernelFile) file = tw_kernel_file_new("my \"fft\".cu", bytes, NULL);
    g_autofree char *source = tw_kernel_dup_source(file, 64, 16);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) binary = tw_nvrtc_compile(&(TwGpu){.has_guest = TRUE}, 80, source, &error);
    g_autofree char *log = error ? tw_kernel_tidy_log(file, error->message) : NULL;
    if (has_typo)
      assert_names_the_typo(log, text->str, "cu");
    else
      g_assert_no_error(error);
  }
#else
  g_test_skip("This build has no CUDA.");
#endif
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  program = argv[1];
  ladder = argv[2];
  for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
    g_autofree char *opencl = g_strconcat("/ladder/opencl/", test->name, NULL);
    g_autofree char *cuda = g_strconcat("/ladder/cuda/", test->name, NULL);
    if (!test->is_rare || g_test_thorough())
      g_test_add_data_func(opencl, test, test_opencl);
    g_test_add_data_func(cuda, test, test_cuda);
  }
  g_test_add_func("/ladder/nvrtc", test_nvrtc);
  return g_test_run();
}
