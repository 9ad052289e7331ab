/* Windows, as each device computes them. */

#include "compute/tw-conformance.h"

#include <math.h>

static void check_window(const TwSubject *subject, TwWindow window) {
  static const size_t lengths[] = {1, 2, 3, 64, 1024, 4099};
  for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_auto(TwTestBuffer) actual = tw_test_buffer_new(lengths[i], i % 2);
    g_autofree double *expected = tw_test_reference_window(&window, lengths[i]);
    g_autoptr(GError) error = NULL;
    tw_device_fill_window(subject->device, &window, lengths[i], actual.floats, &error);
    g_assert_no_error(error);
    for (size_t n = 0; n < lengths[i]; n++)
      g_assert_cmpfloat_with_epsilon(actual.floats[n], expected[n], 1e-6);
  }
}

/* Plain single precision overflows near 92. */
static void check_kaiser(const TwSubject *subject) {
  const double betas[] = {0,  0.5, 5,  8.6,         12,
                          20, 50,  93, TW_MAX_BETA, g_test_rand_double_range(0, TW_MAX_BETA)};
  for (size_t i = 0; i < G_N_ELEMENTS(betas); i++)
    check_window(subject, (TwWindow){.kind = TW_WINDOW_KAISER, .beta = betas[i]});
}

static void check_cosine_sums(const TwSubject *subject) {
  for (TwWindowKind kind = 0; kind < TW_N_WINDOWS; kind++)
    if (kind != TW_WINDOW_KAISER)
      check_window(subject, (TwWindow){.kind = kind});
}

/* A published figure, in case the product and the reference share a mistake. */
static void check_noise_bandwidth(const TwSubject *subject) {
  enum {
    LENGTH = 1024
  };
  float coefficients[LENGTH];
  g_assert_true(tw_device_fill_window(subject->device,
                                      &(TwWindow){.kind = TW_WINDOW_KAISER, .beta = 12}, LENGTH,
                                      coefficients, NULL));
  double sum = 0, sum_of_squares = 0;
  for (size_t n = 0; n < LENGTH; n++) {
    sum += coefficients[n];
    sum_of_squares += coefficients[n] * coefficients[n];
  }
  g_assert_cmpfloat_with_epsilon(LENGTH * sum_of_squares / (sum * sum), 2.011, 0.0005);
}

const TwCheck tw_window_checks[] = {
    {"kaiser", check_kaiser},
    {"cosine-sums", check_cosine_sums},
    {"noise-bandwidth", check_noise_bandwidth},
    {0},
};
