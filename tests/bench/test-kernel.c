/* What `kernel` does without a device: reading a file, and judging output made here. */

#include "base/tw-error.h"
#include "bench/kernel/tw-kernel-diagnosis.h"
#include "bench/kernel/tw-kernel-pattern.h"
#include "bench/kernel/tw-kernel-program.h"

#include <math.h>

enum {
  SIZE = 64,
  BATCH = 4
};

static TwKernelFile *file_of(const char *text, size_t length, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, length);
  return tw_kernel_file_new("a.CL", bytes, error);
}

static void test_encodings(void) {
  static const char utf16[] = "\xff\xfe"
                              "a\0\r\0\n\0b\0";
  static const char marked[] = "\xef\xbb\xbf"
                               "a\rb";
  g_autoptr(TwKernelFile) wide = file_of(utf16, sizeof utf16 - 1, NULL);
  g_autoptr(TwKernelFile) narrow = file_of(marked, sizeof marked - 1, NULL);
  g_autoptr(TwKernelFile) latin = file_of("// \xe4", 4, NULL);
  g_assert_cmpstr(wide->text, ==, "a\nb");
  g_assert_cmpstr(narrow->text, ==, "a\nb");
  g_assert_true(g_utf8_validate(latin->text, -1, NULL));
  for (size_t length = 0; length < 4; length += 3) {
    g_autoptr(GError) error = NULL;
    g_assert_null(file_of("a\0b", length, &error));
    g_assert_error(error, TW_ERROR, TW_ERROR_FILE);
  }
}

static char *describe_shape(const char *text, size_t block) {
  g_autoptr(TwKernelFile) file = file_of(text, strlen(text), NULL);
  g_autoptr(GError) error = NULL;
  TwKernelShape shape;
  if (!tw_kernel_shape_read(file, 1000, 7, block, &shape, &error))
    return g_strdup(error->message);
  return g_strdup_printf("%zu×%zu×%zu%s", shape.block, shape.grid, shape.launches,
                         shape.takes_stage ? " staged" : "");
}

static void test_shapes(void) {
  static const struct {
    const char *text, *start;
    size_t block;
  } cases[] = {
      {"// twiddle factors: none", "256×7×1", 0},
      {"//twiddle:block=N/3 // rounds up", "334×7×1", 0},
      {"  // twiddle: grid = batch * N / block\n// twiddle: block = 1", "64×110×1", 64},
      {"// twiddle: launches = (log2(N) + 2 * 3) - max(1, min(4, 5))", "256×7×12 staged", 0},
      {"\n// twiddle: blocks = 2", "a.CL:2: Write", 0},
      {"// twiddle: block = batch", "a.CL:1: The formula", 0},
      {"// twiddle: block = 2 2", "a.CL:1: The formula", 0},
      {"// twiddle: block = min(N", "a.CL:1: The formula", 0},
      {"// twiddle: grid = N / 0", "a.CL:1: At N = 1000", 0},
      {"// twiddle: launches = N - 1000", "a.CL:1: At N = 1000", 0},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *found = describe_shape(cases[i].text, cases[i].block);
    if (!g_str_has_prefix(found, cases[i].start))
      g_test_fail_printf("%s gave %s", cases[i].text, found);
  }
}

static void test_nvidia_log(void) {
  g_autoptr(TwKernelFile) file = file_of("\noops", 5, NULL);
  g_autofree char *source = tw_kernel_dup_source(file, 8, 8);
  g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
  g_assert_cmpstr(lines[4], ==, "oops");
  g_autofree char *log = tw_kernel_tidy_log(file, "<kernel>:5:1: error\n");
  g_assert_cmpstr(log, ==, "a.CL:2:1: error");
}

static void test_pocl_log(void) {
  g_autoptr(TwKernelFile) file = file_of("oops", 4, NULL);
  g_autofree char *log =
      tw_kernel_tidy_log(file, "error: kernel-file:1:84 <Spelling=/cache/x.cl:1:11>: expected ')'\n"
                               "Device cpu failed to build the program\n");
  g_assert_cmpstr(log, ==, "error: a.CL:1:84: expected ')'");
}

static void test_own_n(void) {
  static const struct {
    const char *text;
    guint line;
  } cases[] = {
      {"/* ä\n int N */\nvoid f(const int N)", 3},
      {"\n# define N 1024", 2},
      {"#ifndef N\n#define N 1024\n#endif", 0},
      {"// int N\nint N2 = N, n;\n#define NN 4\npoint N", 0},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TwKernelFile) file = file_of(cases[i].text, strlen(cases[i].text), NULL);
    g_assert_cmpuint(tw_kernel_file_find_own_n(file), ==, cases[i].line);
  }
}

/* Bin k of that transform in that call, by a kernel with the fault that `name` stands for. */
static double complex spoil(const char *name, const double complex *right, size_t transform,
                            size_t k, int call) {
  double filler = tw_kernel_fillers[call / 2];
  size_t bits_reversed = 0;
  for (size_t bit = 1; bit < SIZE; bit *= 2)
    bits_reversed = 2 * bits_reversed + ((k & bit) != 0);
  const struct {
    const char *name;
    double complex value;
  } faults[] = {
      {"none", right[k]},
      {"sum in any order", right[k] * (1 + 2e-7 * call)},
      {"inverse", right[(SIZE - k) % SIZE] / SIZE},
      {"conjugate", conj(right[k])},
      {"bits", right[bits_reversed]},
      {"digits", right[k % 4 * 16 + k / 4 % 4 * 4 + k / 16]},
      {"centred", right[(k + SIZE / 2) % SIZE]},
      {"unitary", right[k] / 8},
      {"no last bin", k == SIZE - 1 ? CMPLX(filler, filler) : right[k]},
      {"no imaginary part", CMPLX(creal(right[k]), filler)},
      {"same input", (right - transform % TW_KERNEL_PERIOD * SIZE)[k]},
      {"rare race", right[k] + (transform == 3 && k == 5 && call == 1)},
      {"nan", k == 9 ? NAN : right[k]},
      {"rough", right[k] + (k % 2 ? 1e-3 : -1e-3)},
      {"zeros", 0},
  };
  size_t i = 0;
  while (!g_str_equal(faults[i].name, name))
    i++;
  return faults[i].value;
}

static void test_diagnoses(void) {
  static const struct {
    const char *fault;
    TwVerdict verdict;
    TwDiagnosis diagnosis;
    const char *words;
    guint n_marked; /* bins */
  } cases[] = {
      {"none", TW_VERDICT_RIGHT, TW_DIAGNOSIS_NONE, "", 0},
      {"sum in any order", TW_VERDICT_RIGHT, TW_DIAGNOSIS_NONE, "", 0},
      {"inverse", TW_VERDICT_WRONG, TW_DIAGNOSIS_CONJUGATED, "by 1/N", SIZE},
      {"conjugate", TW_VERDICT_WRONG, TW_DIAGNOSIS_CONJUGATED, "imaginary", SIZE},
      {"bits", TW_VERDICT_WRONG, TW_DIAGNOSIS_BIT_REVERSED, "bins are", SIZE - 8},
      {"digits", TW_VERDICT_WRONG, TW_DIAGNOSIS_DIGIT_REVERSED, "base-4", SIZE - 16},
      {"centred", TW_VERDICT_WRONG, TW_DIAGNOSIS_PERMUTED, "output 0 holds bin 32", SIZE},
      {"unitary", TW_VERDICT_WRONG, TW_DIAGNOSIS_SCALED, "1/√N", SIZE},
      {"no last bin", TW_VERDICT_WRONG, TW_DIAGNOSIS_INCOMPLETE, "4 of 256", 1},
      {"no imaginary part", TW_VERDICT_WRONG, TW_DIAGNOSIS_INCOMPLETE, "both parts", SIZE},
      {"same input", TW_VERDICT_WRONG, TW_DIAGNOSIS_FIRST_ONLY, "first", SIZE},
      {"rare race", TW_VERDICT_UNSTABLE, TW_DIAGNOSIS_RACE, "1 of 256", 1},
      {"nan", TW_VERDICT_WRONG, TW_DIAGNOSIS_NOT_FINITE, "4 of 256", 1},
      {"rough", TW_VERDICT_WRONG, TW_DIAGNOSIS_IMPRECISE, "right shape", SIZE},
      {"zeros", TW_VERDICT_WRONG, TW_DIAGNOSIS_NONE, "not the DFT", SIZE},
  };
  g_autoptr(TwKernelProblem) problem = tw_kernel_problem_new(SIZE, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwComplex outputs[TW_KERNEL_CHECK_CALLS][BATCH * SIZE];
    for (int call = 0; call < TW_KERNEL_CHECK_CALLS; call++)
      for (size_t at = 0; at < G_N_ELEMENTS(outputs[0]); at++) {
        double complex value =
            spoil(cases[i].fault, problem->expected + at / SIZE % TW_KERNEL_PERIOD * SIZE,
                  at / SIZE, at % SIZE, call);
        outputs[call][at] = (TwComplex){(float)creal(value), (float)cimag(value)};
      }
    g_autofree TwKernelResult *result = tw_kernel_result_new(SIZE);
    tw_kernel_diagnose(problem, &(TwKernelCalls){BATCH, {outputs[0], outputs[1], outputs[2]}},
                       result);
    g_test_message("%s: %s", cases[i].fault, result->message);
    g_assert_cmpint(result->verdict, ==, cases[i].verdict);
    g_assert_cmpint(result->diagnosis, ==, cases[i].diagnosis);
    g_assert_nonnull(strstr(result->message, cases[i].words));
    guint n_marked = 0;
    for (guint cell = 0; cell < result->n_cells; cell++)
      n_marked += result->cells[cell].state != TW_BIN_RIGHT;
    g_assert_cmpuint(n_marked, ==, cases[i].n_marked);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kernel/encodings", test_encodings);
  g_test_add_func("/kernel/shapes", test_shapes);
  g_test_add_func("/kernel/nvidia-log", test_nvidia_log);
  g_test_add_func("/kernel/pocl-log", test_pocl_log);
  g_test_add_func("/kernel/own-n", test_own_n);
  g_test_add_func("/kernel/diagnoses", test_diagnoses);
  return g_test_run();
}
