#include "bench/runner/tw-reference.h"

#include <math.h>

static void check_against_the_sum(size_t size) {
  g_autofree double complex *input = g_new(double complex, size);
  for (size_t n = 0; n < size; n++)
    input[n] = g_test_rand_double_range(-1, 1) + I * g_test_rand_double_range(-1, 1);
  g_autofree double complex *output = g_memdup2(input, size * sizeof *input);
  g_autoptr(TwReference) reference = tw_reference_new(size, NULL, NULL);
  g_assert_true(tw_reference_transform(reference, output, NULL));

  for (size_t k = 0; k < size; k += 1 + size / 13) {
    double complex sum = 0;
    for (size_t n = 0; n < size; n++)
      sum += input[n] * cexp(-2 * G_PI * I * (double)(n * k % size) / (double)size);
    g_assert_cmpfloat(cabs(output[k] - sum), <, 1e-12 * sqrt(size));
  }
}

static void test_any_size(void) {
  for (size_t size = 1; size <= 130; size++)
    check_against_the_sum(size);
  check_against_the_sum(10007);
  check_against_the_sum(44100);
  check_against_the_sum(1 << 18);
}

static void test_cancel(void) {
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(TwReference) reference = tw_reference_new(3, cancellable, NULL);
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_false(tw_reference_transform(reference, (double complex[3]){0}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reference/any-size", test_any_size);
  g_test_add_func("/reference/cancel", test_cancel);
  return g_test_run();
}
